package dev.sonde.fleet.server;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.io.function.IORunnable;

/** The work that a collector does unasked, each kind on a thread of its own. */
final class BackgroundJobs implements AutoCloseable {
    private static final int WAIT_SECONDS = 10;

    interface Job {
        /** Returns whether there is more to do at once. */
        boolean step() throws IOException;
    }

    private final Consumer<String> warnings;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final List<Thread> threads = new ArrayList<>();

    BackgroundJobs(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    void repeat(String name, Duration pause, IORunnable task) {
        repeatWhileBusy(name, pause, () -> {
            task.run();
            return false;
        });
    }

    /** Pauses only when the job has nothing more to do. */
    void repeatWhileBusy(String name, Duration pause, Job job) {
        Thread thread = new Thread(() -> run(name, pause, job), "sonde-" + name);
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
    }

    private void run(String name, Duration pause, Job job) {
        boolean failing = false;
        try {
            for (long restMillis = 0; !closed.await(restMillis, TimeUnit.MILLISECONDS); ) {
                try {
                    restMillis = job.step() ? 0 : pause.toMillis();
                    failing = false;
                } catch (IOException | RuntimeException | OutOfMemoryError e) {
                    if (!failing && closed.getCount() > 0) {
                        warnings.accept(
                                "The " + name + " failed, and will be tried again (" + e + "). Nothing is lost.");
                    }
                    failing = true;
                    restMillis = TimeUnit.SECONDS.toMillis(2) + pause.toMillis();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Waits for the jobs to stop. It does not interrupt them, which would close the log's channel. A step that takes
     * too long is abandoned, which the store survives as it does a crash.
     */
    @Override
    public void close() {
        closed.countDown();
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(WAIT_SECONDS);
        try {
            for (Thread thread : threads) {
                TimeUnit.NANOSECONDS.timedJoin(thread, end - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
