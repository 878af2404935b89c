package stacks;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The JDK's server, whose handler only queues each exchange for threads that were there before. No executor hands it over. */
public final class OwnQueueApp {
    private static final BlockingQueue<HttpExchange> EXCHANGES = new LinkedBlockingQueue<>();

    private OwnQueueApp() {}

    public static void main(String[] args) throws IOException {
        for (int i = 0; i < 4; i++) {
            new Thread(OwnQueueApp::drain, "clerk-" + i).start();
        }
        JdkApp.serve(EXCHANGES::add);
    }

    private static void drain() {
        try {
            while (true) {
                HttpExchange exchange = EXCHANGES.take();
                JdkApp.answer(exchange, Work.now(exchange.getRequestURI().getPath()));
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
