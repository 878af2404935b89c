package subjects.recorded;

import dev.sonde.api.Sonde;
import dev.sonde.api.UseCase;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** A program without a server, whose counts are known. Its argument names the scene to play. */
public final class Job {
    public static final int OPERATIONS = 40;
    public static final int TICKS = 1000;

    private static final Object LOCK = new Object();
    static volatile Object sink;

    private Job() {}

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "all" -> all();
            case "echo" -> {
                var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
                System.out.println("echo " + in.readLine());
                System.exit(Integer.parseInt(args[1]));
            }
            case "private" -> {
                Sonde.withdrawConsent();
                all();
            }
            default -> forever();
        }
    }

    static void all() throws Exception {
        try (UseCase unused = Sonde.useCase("import")) {
            Sonde.event("opened", Map.of("size", 7));
            CompletableFuture.runAsync(() -> handedOver(200)).get();
            nap();
            allocate();
            // Twice, since Flight Recorder's samples may lack a wait during which a batch ends.
            contend();
            contend();
        }
        for (int i = 0; i < OPERATIONS; i++) {
            operation(2);
            Sonde.counter("rows").add(3);
        }
    }

    static void forever() {
        for (int i = 1; i < 6000; i++) {
            operation(0);
            if (i % 150 == 0) {
                System.err.println("done " + i);
            }
        }
    }

    static void operation(int depth) {
        if (depth > 0) {
            operation(depth - 1);
            return;
        }
        for (int i = 0; i < TICKS; i++) {
            tick(i);
        }
        burn(20);
    }

    static void tick(int i) {
        sink = i;
    }

    static void handedOver(int millis) {
        burn(millis);
    }

    static void burn(int millis) {
        long x = 1;
        for (long end = System.nanoTime() + millis * 1_000_000L; System.nanoTime() < end; ) {
            for (int i = 0; i < 20_000; i++) {
                x = x * 31 + (x >>> 7);
            }
        }
        sink = x;
    }

    static void nap() throws InterruptedException {
        Thread.sleep(400);
    }

    static void allocate() {
        for (int i = 0; i < 2000; i++) {
            sink = new byte[100_000];
        }
    }

    static void contend() throws InterruptedException {
        CountDownLatch held = new CountDownLatch(1);
        new Thread(() -> {
                    synchronized (LOCK) {
                        held.countDown();
                        burn(300);
                    }
                })
                .start();
        held.await();
        synchronized (LOCK) {
            sink = LOCK;
        }
    }
}
