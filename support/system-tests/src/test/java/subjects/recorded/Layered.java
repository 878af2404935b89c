package subjects.recorded;

import dev.sonde.api.Sonde;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A program with known work in several layers. Its argument is {@code counted} or {@code contended}. */
public final class Layered {
    public static final int STEPS = 400;
    public static final int BYTES = 1_000_000;
    public static final int THROWN = 50;

    private static final Object LOCK = new Object();
    static volatile Object kept;

    private Layered() {}

    public static void main(String[] args) throws Exception {
        if (args[0].equals("counted")) {
            counted();
        } else {
            contended();
        }
    }

    private static void counted() throws Exception {
        // A thread has switches from the tick after its birth.
        Thread.sleep(200);
        Sonde.event("phase", Map.of("number", 1, "name", "steps"));
        for (int i = 0; i < STEPS; i++) {
            step();
            Thread.sleep(1);
        }
        Sonde.event("phase", Map.of("number", 2, "name", "collections"));
        System.gc();
        System.gc();
        Path file = Files.createTempFile("layered", ".bin");
        try (FileChannel channel =
                FileChannel.open(file, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
            channel.write(ByteBuffer.allocate(4096));
            channel.force(true);
        }
        Thread.sleep(300);
    }

    static void step() {
        kept = new byte[BYTES];
        for (int i = 0; i < THROWN; i++) {
            fail();
        }
    }

    static void fail() {
        kept = new IllegalStateException();
    }

    /** Operations take 2 ms, and from the third second for a second and a half they also wait for a monitor. */
    private static void contended() throws Exception {
        Thread worker = new Thread(() -> Stream.generate(() -> 0).forEach(unused -> operation()), "<b>worker</b>");
        worker.setDaemon(true);
        worker.start();
        Thread.sleep(2500);
        Sonde.event("holding");
        for (int i = 0; i < 35; i++) {
            synchronized (LOCK) {
                Thread.sleep(40);
            }
            Thread.sleep(3);
        }
        Thread.sleep(1500);
    }

    static void operation() {
        LockSupport.parkNanos(2_000_000);
        enter();
    }

    static void enter() {
        synchronized (LOCK) {
            kept = LOCK;
        }
    }
}
