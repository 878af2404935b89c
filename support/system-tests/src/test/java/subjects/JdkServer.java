package subjects;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** The JDK's server. Arguments: {@code PORT [--virtual]}, for a virtual thread per request instead of 8 threads. */
public final class JdkServer {
    private JdkServer() {}

    public static void main(String[] args) throws Exception {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])), 0);
        server.setExecutor(
                args.length > 1 && args[1].equals("--virtual")
                        ? (Executor) Executors.class
                                .getMethod("newVirtualThreadPerTaskExecutor")
                                .invoke(null)
                        : Executors.newFixedThreadPool(8));
        server.createContext("/", JdkServer::handle);
        server.start();
    }

    private static void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            URI uri = exchange.getRequestURI();
            Routes.Reply reply = Routes.serve(
                    uri.getPath(), uri.getQuery(), exchange.getRequestHeaders().getFirst("Cookie"));
            if (reply.cookie() != null) {
                exchange.getResponseHeaders().set("Set-Cookie", reply.cookie());
            }
            exchange.sendResponseHeaders(reply.status(), reply.body().length);
            exchange.getResponseBody().write(reply.body());
        }
    }
}
