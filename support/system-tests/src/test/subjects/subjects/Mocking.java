package subjects;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;

/** Mocks a final class, calls the real one, and serves itself one request. */
public final class Mocking {
    private Mocking() {}

    static final class Price {
        int cents() {
            return 100;
        }
    }

    public static void main(String[] args) throws IOException {
        Price mock = org.mockito.Mockito.mock(Price.class);
        org.mockito.Mockito.when(mock.cents()).thenReturn(7);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                System.out.println(mock.cents() + " " + new Price().cents());
                exchange.sendResponseHeaders(200, -1);
            }
        });
        server.start();
        URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/price")
                .toURL()
                .openStream()
                .close();
        server.stop(0);
    }
}
