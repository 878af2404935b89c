package subjects;

import com.sun.net.httpserver.HttpServer;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReentrantLock;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.junit.jupiter.api.Test;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.scheduling.annotation.Scheduled;

/** Work that no HTTP request starts, called as the frameworks would call it. Each kind spends its time on one thing. */
public final class Worker {
    static volatile long sink;

    private final ExecutorService single = Executors.newSingleThreadExecutor();
    private final ReentrantLock lock = new ReentrantLock();
    private final Object monitor = new Object();
    private final Connection database;
    private final String origin;

    private Worker(int port) throws Exception {
        database = DriverManager.getConnection("jdbc:h2:mem:worker");
        database.createStatement().execute("CREATE ALIAS nap FOR 'java.lang.Thread.sleep(long)'");
        origin = "http://127.0.0.1:" + port;
    }

    /** The arguments are "virtual" or "platform", and the number of rounds. */
    public static void main(String[] args) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            nap(exchange.getRequestURI().getPath().equals("/slow") ? 200 : 0);
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
        Worker worker = new Worker(server.getAddress().getPort());
        ExecutorService threads = args[0].equals("virtual")
                ? (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null)
                : Executors.newCachedThreadPool();
        for (int round = 0; round < Integer.parseInt(args[1]); round++) {
            threads.submit(() -> worker.round()).get();
        }
        threads.submit(() -> worker.callsOut()).get();
        System.exit(0);
    }

    private Object round() throws Exception {
        computes();
        queries();
        reads();
        hold(() -> {
            lock.lock();
            nap(250);
            lock.unlock();
        });
        locks();
        hold(() -> {
            synchronized (monitor) {
                nap(250);
            }
        });
        enters();
        hold(() -> nap(250));
        queues();
        collects();
        dozes();
        return this;
    }

    private void hold(Runnable task) {
        single.execute(task);
        nap(30);
    }

    private static void nap(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Test
    void computes() {
        for (int i = 0; i < 100_000_000; i++) {
            sink = i;
            i += 9;
        }
    }

    @KafkaListener(topics = "orders")
    void queries() throws Exception {
        try (Statement statement = database.createStatement()) {
            statement.execute("SELECT 'secret-" + sink + "', nap(200)");
        }
        try (PreparedStatement statement = database.prepareStatement("SELECT 1 WHERE 2 IN (?, 3, 4)")) {
            for (int i = 0; i < 7; i++) {
                statement.setInt(1, i);
                statement.executeQuery().close();
            }
        }
    }

    @Scheduled(fixedDelay = 1000)
    void reads() throws Exception {
        URI.create(origin + "/slow")
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()
                .close();
    }

    @Scheduled(fixedDelay = 1000)
    void locks() {
        lock.lock();
        lock.unlock();
    }

    @Scheduled(fixedDelay = 1000)
    void enters() {
        synchronized (monitor) {
            sink = 1;
        }
    }

    @Scheduled(fixedDelay = 1000)
    void queues() throws Exception {
        Future<?> done = single.submit(() -> sink = 2);
        done.get();
    }

    /** Each wait is far shorter than the time between two samples. */
    @Scheduled(fixedDelay = 1000)
    void dozes() {
        for (int i = 0; i < 100; i++) {
            nap(2);
        }
    }

    @Scheduled(fixedDelay = 1000)
    void collects() {
        for (long end = System.nanoTime() + 200_000_000; System.nanoTime() < end; ) {
            System.gc();
        }
    }

    @Scheduled(fixedDelay = 1000)
    Object callsOut() throws Exception {
        try (Statement batch = database.createStatement()) {
            batch.addBatch("SET @a = 1");
            batch.addBatch("SET @b = 2");
            batch.executeBatch();
        }
        HttpClient jdk =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
        jdk.send(
                HttpRequest.newBuilder(URI.create(origin + "/jdk/41?key=secret"))
                        .build(),
                HttpResponse.BodyHandlers.discarding());
        jdk.sendAsync(
                        HttpRequest.newBuilder(URI.create(origin + "/async/42")).build(),
                        HttpResponse.BodyHandlers.discarding())
                .get();
        new OkHttpClient.Builder()
                .proxy(Proxy.NO_PROXY)
                .build()
                .newCall(new Request.Builder().url(origin + "/ok/43").build())
                .execute()
                .close();
        org.apache.http.impl.client.HttpClients.createDefault()
                .execute(new org.apache.http.client.methods.HttpGet(origin + "/four/44"))
                .close();
        return org.apache.hc.client5.http.impl.classic.HttpClients.createDefault()
                .execute(
                        new org.apache.hc.client5.http.classic.methods.HttpPost(origin + "/five/45"),
                        answer -> answer.getCode());
    }
}
