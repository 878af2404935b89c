package subjects.recorded;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A server and its eight clients. Its new version is 4 ms quicker, but stalls for 200 ms in every fiftieth request. */
public final class Stalls {
    private static final int CLIENTS = 8;
    static volatile long sink;

    private Stalls() {}

    public static void main(String[] args) throws Exception {
        boolean isNew = args[0].equals("new");
        AtomicInteger requests = new AtomicInteger();
        ExecutorService threads = Executors.newCachedThreadPool();
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/orders", exchange -> {
            try (exchange) {
                sink = Versions.parse(sink, 200_000);
                Thread.sleep(isNew ? 10 : 14);
                if (isNew && requests.incrementAndGet() % 50 == 0) {
                    refreshRates();
                }
                exchange.sendResponseHeaders(204, -1);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        server.start();
        URI orders = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/orders");
        threads.invokeAll(Collections.<Callable<Integer>>nCopies(CLIENTS, () -> {
            for (int i = 0; i < 200; i++) {
                orders.toURL()
                        .openConnection(java.net.Proxy.NO_PROXY)
                        .getInputStream()
                        .close();
            }
            return 0;
        }));
        server.stop(0);
        threads.shutdown();
    }

    static void refreshRates() throws InterruptedException {
        Thread.sleep(200);
    }
}
