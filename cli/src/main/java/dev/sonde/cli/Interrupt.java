package dev.sonde.cli;

import dev.sonde.app.Progress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * While one is open, Ctrl-C or SIGTERM only asks the command to stop, so that it can give a partial result. A second
 * signal, or 30 seconds, ends Sonde. With none open, the first signal does. Launched processes end in every case.
 */
final class Interrupt implements Progress.Stoppable {
    private static final long PATIENCE_SECONDS = 30;
    /** As shells report a process that a signal ended: 128 and the signal's number. */
    private static final int EXIT_INT = 130;

    private static final int EXIT_TERM = 143;
    /** Static because signals are the whole process's. */
    private static final AtomicBoolean PENDING = new AtomicBoolean();

    private final CountDownLatch request = new CountDownLatch(1);
    private final Runnable announcement;
    private final List<Runnable> restorers;
    private volatile boolean closed;

    private Interrupt(Runnable announcement) {
        this.announcement = announcement;
        restorers = List.of(
                Signals.handle("INT", () -> signalled(EXIT_INT)), Signals.handle("TERM", () -> signalled(EXIT_TERM)));
    }

    static Interrupt listen(Output output) {
        return new Interrupt(
                () -> output.step("Stopping with the results so far. Press Ctrl-C again to quit at once."));
    }

    /** For a command that has nothing to finish. */
    static Interrupt listen() {
        return new Interrupt(() -> {});
    }

    /** Whether the open instance, if any, was asked to stop. */
    static boolean pending() {
        return PENDING.get();
    }

    /** Returns once a signal has come. */
    void await() throws InterruptedException {
        request.await();
    }

    private void signalled(int exitCode) {
        if (PENDING.getAndSet(true)) {
            System.exit(exitCode);
        }
        CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS).execute(() -> {
            if (!closed) {
                System.exit(exitCode);
            }
        });
        announcement.run();
        request.countDown();
    }

    @Override
    public void close() {
        closed = true;
        restorers.forEach(Runnable::run);
        PENDING.set(false);
    }
}
