package stacks;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.util.List;

/** Vert.x Web. Both routes go through one ordered queue, so a runner that one of them started also runs the other. */
public final class VertxApp {
    private VertxApp() {}

    public static void main(String[] args) {
        Vertx vertx = Vertx.vertx();
        Context shared = vertx.getOrCreateContext();
        Router router = Router.router(vertx);
        router.get("/ping").handler(routing -> routing.end("ping"));
        router.get("/profile/:name").handler(routing -> routing.end("profile"));
        for (String path : List.of("/cheap", "/dear")) {
            router.get(path)
                    .handler(routing ->
                            shared.executeBlocking(() -> Work.now(path), true).onSuccess(routing::end));
        }
        vertx.createHttpServer().requestHandler(router).listen(Work.port(), Work.HOST);
    }
}
