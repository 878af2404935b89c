package stacks;

import java.util.concurrent.CompletableFuture;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Spring MVC on Tomcat. */
@SpringBootApplication
@RestController
public class SpringMvcApp {
    public static void main(String[] args) {
        SpringApplication.run(SpringMvcApp.class, args);
    }

    @GetMapping("/ping")
    String ping() {
        return "ping";
    }

    @GetMapping("/profile/{name}")
    String profile(@PathVariable String name) {
        return "profile";
    }

    @GetMapping("/cheap")
    String cheap() {
        return Work.now("/cheap");
    }

    @GetMapping("/dear")
    String dear() {
        return Work.now("/dear");
    }

    /** Tomcat dispatches the request a second time when the future is done. */
    @GetMapping("/async/cheap")
    CompletableFuture<String> cheapLater() {
        return Work.later("/cheap");
    }

    @GetMapping("/async/dear")
    CompletableFuture<String> dearLater() {
        return Work.later("/dear");
    }

    /** Tomcat dispatches the request to {@code /error}. */
    @GetMapping("/fail")
    String fail() {
        throw new ResponseStatusException(HttpStatus.INTERNAL_SERVER_ERROR);
    }
}
