package stacks;

import static io.vertx.core.http.HttpMethod.GET;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.PoolOptions;
import java.util.Map;

/** The client of Vert.x over HTTP/1.1, and over a connection that its first request upgrades to HTTP/2. */
final class VertxCalls {
    private VertxCalls() {}

    static void addTo(Map<String, ClientsApp.Calls> clients, Vertx vertx, int port) {
        clients.put("vertx", calls(vertx, port, HttpVersion.HTTP_1_1));
        clients.put("upgraded", calls(vertx, port, HttpVersion.HTTP_2));
    }

    private static ClientsApp.Calls calls(Vertx vertx, int port, HttpVersion version) {
        HttpClient client = vertx.createHttpClient(
                new HttpClientOptions()
                        .setDefaultHost(ClientsApp.HOST)
                        .setDefaultPort(port)
                        .setProtocolVersion(version),
                new PoolOptions().setHttp1MaxSize(1));
        return side -> {
            var one = client.request(GET, "/one/" + side); // vertx one
            var broken = client.request(GET, "/broken/" + side); // vertx broken
            return Future.all(send(one), send(broken).otherwiseEmpty()).toCompletionStage();
        };
    }

    private static Future<?> send(Future<HttpClientRequest> request) {
        return request.compose(ready -> {
            Future<?> body = ready.response().compose(HttpClientResponse::body);
            ready.end();
            return body;
        });
    }
}
