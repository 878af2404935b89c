package dev.sonde.benchmarks.programs;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Collections;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Serves each request on a virtual thread. A request of {@code /work} fans out to more of them, which compute and wait
 * in turn, while thousands of others stay parked as idle connections do. Its argument is the port. It needs JDK 21.
 */
public final class VirtualThreadServer {
    private static final int PARKED_THREADS = 10_000;
    private static final int TASKS_A_REQUEST = 100;
    private static final int WAITS_A_TASK = 2;

    /** Sorting this many takes a few microseconds. */
    private static final int NUMBERS = 256;

    private VirtualThreadServer() {}

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        // By reflection, since this compiles on JDK 17.
        ExecutorService threads = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        CountDownLatch never = new CountDownLatch(1);
        for (int i = 0; i < PARKED_THREADS; i++) {
            threads.execute(() -> await(never));
        }
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                if (exchange.getRequestURI().getPath().equals("/work")) {
                    exchange.getResponseHeaders().add("Sum", Long.toString(fanOut(threads)));
                }
                exchange.sendResponseHeaders(200, -1);
            } catch (InterruptedException | ExecutionException e) {
                throw new IOException(e);
            }
        });
        server.start();
    }

    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static long fanOut(ExecutorService threads) throws InterruptedException, ExecutionException {
        Callable<Long> task = VirtualThreadServer::task;
        long sum = 0;
        for (Future<Long> part : threads.invokeAll(Collections.nCopies(TASKS_A_REQUEST, task))) {
            sum += part.get();
        }
        return sum;
    }

    private static long task() throws InterruptedException {
        SplittableRandom random = new SplittableRandom();
        long sum = median(random);
        for (int i = 0; i < WAITS_A_TASK; i++) {
            Thread.sleep(1);
            sum += median(random);
        }
        return sum;
    }

    private static int median(SplittableRandom random) {
        int[] numbers = new int[NUMBERS];
        Arrays.setAll(numbers, index -> random.nextInt());
        Arrays.sort(numbers);
        return numbers[NUMBERS / 2];
    }
}
