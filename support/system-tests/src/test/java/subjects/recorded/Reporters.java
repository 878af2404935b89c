package subjects.recorded;

import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Background threads wait for a monitor, a lock and the disk during two slowdowns. In the first, the operation merely
 * sleeps longer. In the second, it waits for their lock.
 */
public final class Reporters {
    private static final Object MONITOR = new Object();
    private static final ReentrantLock LOCK = new ReentrantLock(true);
    private static volatile boolean reporting;

    private Reporters() {}

    public static void main(String[] args) throws Exception {
        FileChannel file = FileChannel.open(Path.of(args[0]), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        for (int i = 0; i < 2; i++) {
            inBackground(Reporters::holdMonitor);
            inBackground(() -> holdLock(30));
        }
        inBackground(() -> {
            file.write(ByteBuffer.allocate(4096), 0);
            file.force(true);
            return 0;
        });
        for (String phase : new String[] {"normal", "sleeping", "normal", "locking", "normal"}) {
            reporting = !phase.equals("normal");
            for (long end = System.nanoTime() + 2_000_000_000L; System.nanoTime() - end < 0; ) {
                operation(phase);
            }
        }
    }

    static void operation(String phase) throws InterruptedException {
        if (phase.equals("locking")) {
            holdLock(1);
        }
        Thread.sleep(phase.equals("sleeping") ? 50 : 5);
    }

    private static int holdMonitor() throws InterruptedException {
        synchronized (MONITOR) {
            Thread.sleep(30);
        }
        return 0;
    }

    private static int holdLock(int millis) throws InterruptedException {
        LOCK.lock();
        try {
            Thread.sleep(millis);
        } finally {
            LOCK.unlock();
        }
        return 0;
    }

    private static void inBackground(Callable<Integer> report) {
        Thread thread = new Thread(() -> {
            try {
                while (true) {
                    if (reporting) {
                        report.call();
                    }
                    Thread.sleep(1);
                }
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
