package subjects.probed;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Ways to have other threads call {@link Known#loop} {@value #TASKS} times. */
final class HandOvers {
    private static final int TASKS = 40;

    private final ThreadPoolExecutor started = (ThreadPoolExecutor) Executors.newFixedThreadPool(3);
    private final ScheduledThreadPoolExecutor scheduled = new ScheduledThreadPoolExecutor(2);
    private final ForkJoinPool forkJoin = new ForkJoinPool(3);

    HandOvers() {
        started.prestartAllCoreThreads();
        scheduled.prestartAllCoreThreads();
        forkJoin.submit(() -> {}).join();
    }

    static ExecutorService virtualThreads() throws ReflectiveOperationException {
        return (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }

    void run(String way, int steps) throws Exception {
        Runnable task = () -> Known.loop(steps);
        switch (way) {
            case "started" -> submit(started, task, TASKS);
            case "fresh" -> {
                ExecutorService fresh = Executors.newFixedThreadPool(4);
                submit(fresh, task, TASKS);
                fresh.shutdown();
            }
            case "same" -> {
                CountDownLatch done = new CountDownLatch(TASKS);
                Runnable same = () -> {
                    task.run();
                    done.countDown();
                };
                for (int i = 0; i < TASKS; i++) {
                    started.execute(same);
                }
                done.await();
            }
            case "scheduled" -> {
                submit(scheduled, task, TASKS - 1);
                scheduled.schedule(task, 100, TimeUnit.MILLISECONDS).get();
                // A periodic job is not the request's.
                CountDownLatch ran = new CountDownLatch(1);
                Runnable job = () -> {
                    task.run();
                    ran.countDown();
                };
                Future<?> periodic = scheduled.scheduleWithFixedDelay(job, 0, 1, TimeUnit.HOURS);
                ran.await();
                periodic.cancel(false);
            }
            case "forkJoin" -> forkJoin.submit(() -> split(task, TASKS)).get();
            case "future" -> {
                CompletableFuture<Void> chain = CompletableFuture.runAsync(task);
                for (int i = 1; i < TASKS; i++) {
                    chain = i % 2 == 0 ? chain.thenRunAsync(task) : chain.thenRunAsync(task, started);
                }
                chain.get();
            }
            case "thread" -> {
                for (int i = 0; i < TASKS; i++) {
                    Thread thread = new Thread(task);
                    thread.start();
                    thread.join();
                }
            }
            default -> throw new IllegalArgumentException(way);
        }
    }

    /** All the threads are parked at once, in the middle of a method that counts. */
    static void fanOut(int threads) throws Exception {
        CountDownLatch all = new CountDownLatch(threads);
        submit(virtualThreads(), () -> meet(all), threads);
    }

    /** Takes 20,001 branches. */
    private static void meet(CountDownLatch all) {
        all.countDown();
        try {
            all.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        for (int i = 0; i < 20_000; i++) {
            Known.sink = i;
        }
    }

    private static void split(Runnable task, int count) {
        if (count == 1) {
            task.run();
        } else {
            ForkJoinTask.invokeAll(
                    ForkJoinTask.adapt(() -> split(task, count / 2)),
                    ForkJoinTask.adapt(() -> split(task, count - count / 2)));
        }
    }

    private static void submit(ExecutorService pool, Runnable task, int count) throws Exception {
        List<Future<?>> futures = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            futures.add(pool.submit(task));
        }
        for (Future<?> future : futures) {
            future.get();
        }
    }

    void close() {
        started.shutdown();
        scheduled.shutdown();
    }
}
