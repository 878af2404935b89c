package stacks;

import com.sun.net.httpserver.HttpServer;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Serves {@code /CLIENT/a} and {@code /CLIENT/b} by calling servers of its own, sends itself requests for both at once,
 * and ends. Each client has one connection, so that calls wait for those of other requests. A comment marks the line of
 * each call.
 */
public final class ClientsApp {
    static final String HOST = "127.0.0.1";
    static final int DELAY_MILLIS = 20;

    /** Makes the calls of one request. The argument, {@code a} or {@code b}, is part of their names. */
    interface Calls extends Function<String, CompletionStage<?>> {}

    public static void main(String[] args) {
        try {
            run(Integer.parseInt(args[0]));
            System.exit(0);
        } catch (Exception | Error e) {
            e.printStackTrace();
            System.exit(1);
        }
    }

    private static void run(int requests) throws Exception {
        Vertx vertx = Vertx.vertx();
        int port = startBackEnd(vertx);
        Map<String, Calls> clients = new LinkedHashMap<>();
        ReactorCalls.addTo(clients, port);
        VertxCalls.addTo(clients, vertx, port);
        GrpcCalls.addTo(clients);
        R2dbcCalls.addTo(clients);

        HttpServer server = HttpServer.create(new InetSocketAddress(HOST, 0), 100);
        server.setExecutor(Executors.newCachedThreadPool());
        clients.forEach((name, calls) -> serve(server, name, calls));
        server.start();

        HttpClient load =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        for (String name : clients.keySet()) {
            List<CompletableFuture<HttpResponse<Void>>> answers = new ArrayList<>();
            for (int i = 0; i < 2 * requests; i++) {
                URI uri = URI.create(
                        "http://%s:%d/%s/%c".formatted(HOST, server.getAddress().getPort(), name, 'a' + i % 2));
                answers.add(
                        load.sendAsync(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.discarding()));
            }
            for (CompletableFuture<HttpResponse<Void>> answer : answers) {
                if (answer.get(2, TimeUnit.MINUTES).statusCode() != 204) {
                    throw new IllegalStateException(name + " failed");
                }
            }
        }
    }

    private static void serve(HttpServer server, String name, Calls calls) {
        server.createContext("/" + name + "/", exchange -> {
            String side = exchange.getRequestURI().getPath().substring(name.length() + 2);
            calls.apply(side).whenComplete((result, failure) -> {
                try (exchange) {
                    if (failure != null) {
                        failure.printStackTrace();
                    }
                    exchange.sendResponseHeaders(failure == null ? 204 : 500, -1);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        });
    }

    /** It speaks HTTP/1.1 and HTTP/2. An answer begins at once and ends after the delay, or is then broken off. */
    private static int startBackEnd(Vertx vertx) {
        return vertx.createHttpServer()
                .requestHandler(request -> {
                    request.response().setChunked(true).write("first");
                    vertx.setTimer(DELAY_MILLIS, timer -> {
                        if (request.path().startsWith("/broken")) {
                            request.response().reset();
                        } else {
                            request.response().end("last");
                        }
                    });
                })
                .listen(0, HOST)
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
    }
}
