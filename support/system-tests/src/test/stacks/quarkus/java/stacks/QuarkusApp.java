package stacks;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.time.Duration;
import java.util.function.Supplier;

/** Quarkus REST. It calls a method that returns text on a worker, and one that returns a Uni on the event loop. */
@Path("/")
public class QuarkusApp {
    @GET
    @Path("ping")
    public String ping() {
        return "ping";
    }

    @GET
    @Path("profile/{name}")
    public String profile(@PathParam("name") String name) {
        return "profile";
    }

    @GET
    @Path("cheap")
    public String cheap() {
        return Work.now("/cheap");
    }

    @GET
    @Path("dear")
    public String dear() {
        return Work.now("/dear");
    }

    @GET
    @Path("async/cheap")
    public Uni<String> cheapLater() {
        return afterDelay(Work::cheap);
    }

    @GET
    @Path("async/dear")
    public Uni<String> dearLater() {
        return afterDelay(Work::dear);
    }

    private static Uni<String> afterDelay(Supplier<String> work) {
        return Uni.createFrom()
                .voidItem()
                .onItem()
                .delayIt()
                .by(Duration.ofMillis(Work.WAIT_MILLIS))
                .emitOn(Infrastructure.getDefaultExecutor())
                .map(nothing -> work.get());
    }
}
