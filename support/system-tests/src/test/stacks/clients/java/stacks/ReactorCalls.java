package stacks;

import java.util.Map;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;

/** WebClient over HTTP/1.1, and Reactor Netty itself over HTTP/2. */
final class ReactorCalls {
    private ReactorCalls() {}

    static void addTo(Map<String, ClientsApp.Calls> clients, int port) {
        String origin = "http://" + ClientsApp.HOST + ":" + port;
        WebClient web = WebClient.builder()
                .baseUrl(origin)
                .clientConnector(new ReactorClientHttpConnector(withOneConnection()))
                .build();
        clients.put("webclient", side -> {
            var one = web.get().uri("/one/" + side + "?key=hunter2").retrieve(); // webclient one
            var two = web.post().uri("/two/" + side).bodyValue("body").retrieve(); // webclient two
            return Mono.when(one.bodyToMono(String.class), two.bodyToMono(String.class))
                    .toFuture();
        });

        HttpClient http2 = withOneConnection().protocol(HttpProtocol.H2C).baseUrl(origin);
        clients.put("reactor", side -> {
            var one = http2.get().uri("/one/" + side).responseContent(); // reactor one
            var broken = http2.get().uri("/broken/" + side).responseContent(); // reactor broken
            return one.then(broken.then().onErrorComplete()).toFuture();
        });
    }

    private static HttpClient withOneConnection() {
        return HttpClient.create(ConnectionProvider.builder("one")
                .maxConnections(1)
                .pendingAcquireMaxCount(100)
                .build());
    }
}
