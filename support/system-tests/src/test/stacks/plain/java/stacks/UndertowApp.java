package stacks;

import io.undertow.Undertow;
import io.undertow.server.HttpHandler;
import io.undertow.server.RoutingHandler;
import io.undertow.server.handlers.BlockingHandler;
import io.undertow.util.SameThreadExecutor;

/** Undertow without servlets. The dear route is dispatched to a worker, and the cheap one is answered after a timer. */
public final class UndertowApp {
    private UndertowApp() {}

    public static void main(String[] args) {
        HttpHandler routes = new RoutingHandler()
                .get("/ping", exchange -> exchange.getResponseSender().send("ping"))
                .get("/profile/{name}", exchange -> exchange.getResponseSender().send("profile"))
                .get(
                        "/cheap",
                        exchange -> exchange.dispatch(
                                SameThreadExecutor.INSTANCE,
                                () -> Work.later("/cheap")
                                        .thenAccept(text ->
                                                exchange.getResponseSender().send(text))))
                .get(
                        "/dear",
                        new BlockingHandler(
                                exchange -> exchange.getResponseSender().send(Work.now("/dear"))));
        Undertow.builder()
                .addHttpListener(Work.port(), Work.HOST)
                .setHandler(routes)
                .build()
                .start();
    }
}
