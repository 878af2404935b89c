package stacks;

import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Spring WebFlux on Reactor Netty. */
@SpringBootApplication
@RestController
public class SpringWebFluxApp {
    public static void main(String[] args) {
        SpringApplication.run(SpringWebFluxApp.class, args);
    }

    @GetMapping("/ping")
    Mono<String> ping() {
        return Mono.just("ping");
    }

    @GetMapping("/profile/{name}")
    Mono<String> profile(@PathVariable String name) {
        return Mono.just("profile");
    }

    @GetMapping("/cheap")
    Mono<String> cheap() {
        return afterDelay(Work::cheap);
    }

    @GetMapping("/dear")
    Mono<String> dear() {
        return afterDelay(Work::dear);
    }

    /** A Flux publishes through a worker of the scheduler, whereas a Mono would give it a single task. */
    private static Mono<String> afterDelay(Supplier<String> work) {
        return Mono.delay(Duration.ofMillis(Work.WAIT_MILLIS))
                .flux()
                .publishOn(Schedulers.boundedElastic())
                .map(tick -> work.get())
                .single();
    }
}
