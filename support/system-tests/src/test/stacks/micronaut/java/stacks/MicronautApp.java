package stacks;

import io.micronaut.http.MediaType;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.runtime.Micronaut;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.util.concurrent.CompletableFuture;

/** Micronaut on Netty. The dear route runs on its pool for blocking work, and the cheap one returns a future. */
@Controller(produces = MediaType.TEXT_PLAIN)
public class MicronautApp {
    public static void main(String[] args) {
        // Otherwise it looks for signs of a cloud around it.
        Micronaut.build(args).deduceEnvironment(false).banner(false).start();
    }

    @Get("/ping")
    public String ping() {
        return "ping";
    }

    @Get("/profile/{name}")
    public String profile(String name) {
        return "profile";
    }

    @Get("/cheap")
    public CompletableFuture<String> cheap() {
        return Work.later("/cheap");
    }

    @Get("/dear")
    @ExecuteOn(TaskExecutors.BLOCKING)
    public String dear() {
        return Work.now("/dear");
    }
}
