package dev.sonde.mine.span;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicLong;

/** Runs tasks, and the tasks that they add, depth first on a number of threads. */
public final class Workers implements AutoCloseable {
    private final ForkJoinPool pool;
    private final MiningLimits limits;
    private final AtomicLong pending = new AtomicLong();
    private volatile CompletableFuture<Boolean> idle = new CompletableFuture<>();

    public Workers(int threads, MiningLimits limits) {
        this.pool = new ForkJoinPool(threads);
        this.limits = limits;
    }

    /** Returns when the task and all that it adds have run, or a limit has ended them. */
    public void run(Runnable task) {
        idle = new CompletableFuture<>();
        add(task);
        try {
            idle.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e;
        }
    }

    /** For a task to call. */
    public void add(Runnable task) {
        pending.incrementAndGet();
        pool.execute(() -> {
            try {
                limits.check();
                task.run();
            } catch (MiningLimits.Reached stopped) {
                // The results so far are kept, and MiningLimits reports why the rest is missing.
            } catch (RuntimeException | Error e) {
                idle.completeExceptionally(e);
            }
            if (pending.decrementAndGet() == 0) {
                idle.complete(true);
            }
        });
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
