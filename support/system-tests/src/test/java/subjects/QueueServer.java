package subjects;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;

/**
 * The JDK's server with a thread of its own, which no hook follows work to. Under {@code /queued} that thread answers a
 * route, and under {@code /awaited} the handler waits for its reply, as it does under {@code /shared} after a sleep. Other routes stay in the handler. Argument:
 * {@code PORT}.
 */
public final class QueueServer {
    private static final BlockingQueue<HttpExchange> EXCHANGES = new LinkedBlockingQueue<>();
    private static final BlockingQueue<Routes.Reply> REPLIES = new SynchronousQueue<>();

    private QueueServer() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        new Thread(Background::churn).start();
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])), 0);
        server.setExecutor(Executors.newFixedThreadPool(4));
        server.createContext("/", exchange -> answer(exchange, serve(exchange)));
        server.createContext("/queued", EXCHANGES::add);
        server.createContext("/awaited", exchange -> answer(exchange, await(exchange)));
        server.createContext("/shared", exchange -> {
            Routes.serve("/sleep", "ms=100", null);
            answer(exchange, await(exchange));
        });
        server.start();
        while (true) {
            HttpExchange exchange = EXCHANGES.take();
            if (exchange.getHttpContext().getPath().equals("/queued")) {
                answer(exchange, serve(exchange));
            } else {
                REPLIES.put(serve(exchange));
            }
        }
    }

    private static synchronized Routes.Reply await(HttpExchange exchange) {
        EXCHANGES.add(exchange);
        try {
            return REPLIES.take();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Routes.Reply serve(HttpExchange exchange) {
        URI uri = exchange.getRequestURI();
        String route = uri.getPath().substring(uri.getPath().lastIndexOf('/'));
        return Routes.serve(route, uri.getQuery(), exchange.getRequestHeaders().getFirst("Cookie"));
    }

    private static void answer(HttpExchange exchange, Routes.Reply reply) {
        try (exchange) {
            if (reply.cookie() != null) {
                exchange.getResponseHeaders().set("Set-Cookie", reply.cookie());
            }
            exchange.sendResponseHeaders(reply.status(), reply.body().length);
            exchange.getResponseBody().write(reply.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
