package stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;

/** The JDK's server, which answers on the threads of its executor. */
public final class JdkApp {
    private JdkApp() {}

    public static void main(String[] args) throws IOException {
        serve(exchange -> answer(exchange, Work.now(exchange.getRequestURI().getPath())));
    }

    static void serve(HttpHandler handler) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress(Work.HOST, Work.port()), 0);
        server.setExecutor(Executors.newFixedThreadPool(4));
        server.createContext("/", handler);
        server.start();
    }

    static void answer(HttpExchange exchange, String text) {
        try (exchange) {
            byte[] body = text.getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
