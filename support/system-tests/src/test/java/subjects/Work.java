package subjects;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;

/** The planted costs. Each method has its own loop, since tests expect the samples in that method and in no helper. */
public final class Work {
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final int STEPS_PER_CLOCK_READ = 20_000;
    private static final int LOCK_HOLDERS = 8;
    private static final ExecutorService POOL = Executors.newFixedThreadPool(4);
    private static final ForkJoinPool FORK_JOIN = new ForkJoinPool(4);
    private static final BlockingQueue<Hold> HOLDS = new LinkedBlockingQueue<>();

    /** Keeps the compiler from removing allocations. */
    static volatile byte[] lastBlock = new byte[0];

    private record Hold(Object lock, long millis, CountDownLatch taken) {}

    static {
        // Plain threads fed by a queue: an executor would make the holder's sleep part of the request.
        for (int i = 0; i < LOCK_HOLDERS; i++) {
            Thread holder = new Thread(Work::holdLocks, "lock-holder-" + i);
            holder.setDaemon(true);
            holder.start();
        }
    }

    private Work() {}

    public static long quick(long i) {
        return i * 31 + 7;
    }

    public static long spin(long millis) {
        long end = System.nanoTime() + millis * NANOS_PER_MILLI;
        long x = 1;
        while (System.nanoTime() - end < 0) {
            for (int i = 0; i < STEPS_PER_CLOCK_READ; i++) {
                x = x * 31 + (x >>> 7) + i;
            }
        }
        return x;
    }

    /** The same number of steps, about 3 ms, for any seed. */
    public static long same(long seed) {
        long x = seed;
        for (int i = 0; i < 2_500_000; i++) {
            x = x * 31 + (x >>> 7) + i;
        }
        return x;
    }

    public static long fillCache() {
        long end = System.nanoTime() + 300 * NANOS_PER_MILLI;
        long x = 1;
        while (System.nanoTime() - end < 0) {
            for (int i = 0; i < STEPS_PER_CLOCK_READ; i++) {
                x = x * 31 + (x >>> 7) + i;
            }
        }
        return x;
    }

    public static long priceCart(long items) {
        long end = System.nanoTime() + 40 * items * items * NANOS_PER_MILLI;
        long x = 1;
        while (System.nanoTime() - end < 0) {
            for (int i = 0; i < STEPS_PER_CLOCK_READ; i++) {
                x = x * 31 + (x >>> 7) + i;
            }
        }
        return x;
    }

    /** Outlasts any test's timeout, yet ends after a minute. */
    public static long forever() {
        long end = System.nanoTime() + 60_000 * NANOS_PER_MILLI;
        long x = 1;
        while (System.nanoTime() - end < 0) {
            for (int i = 0; i < STEPS_PER_CLOCK_READ; i++) {
                x = x * 31 + (x >>> 7) + i;
            }
        }
        return x;
    }

    public static long nap(long millis) throws InterruptedException {
        Thread.sleep(millis);
        return millis;
    }

    public static long awaitLock(long millis) throws InterruptedException {
        Object lock = new Object();
        CountDownLatch taken = new CountDownLatch(1);
        HOLDS.add(new Hold(lock, millis, taken));
        taken.await();
        synchronized (lock) {
            return millis;
        }
    }

    private static void holdLocks() {
        try {
            while (true) {
                Hold hold = HOLDS.take();
                synchronized (hold.lock()) {
                    hold.taken().countDown();
                    Thread.sleep(hold.millis());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public static long allocate(long megabytes) {
        for (long i = 0; i < megabytes * 64; i++) {
            lastBlock = new byte[16 * 1024];
        }
        return megabytes;
    }

    /** Calls {@link #tick} exactly {@code times} times, and returns that number. */
    public static long repeat(long times) {
        long count = 0;
        for (long i = 0; i < times; i++) {
            count = tick(count);
        }
        return count;
    }

    public static long tick(long count) {
        return count + 1;
    }

    public static long onPool(long millis) throws InterruptedException, ExecutionException {
        return POOL.submit(() -> spin(millis)).get();
    }

    public static long onForkJoin(long millis) throws InterruptedException {
        // Waiting on the task itself would let this thread run it.
        BlockingQueue<Long> result = new LinkedBlockingQueue<>();
        FORK_JOIN.execute(() -> result.add(spin(millis)));
        return result.take();
    }

    public static long onCompletableFuture(long millis) throws InterruptedException, ExecutionException {
        return CompletableFuture.supplyAsync(() -> spin(millis)).get();
    }

    /** Needs JDK 21 or later. */
    public static long onVirtualThread(long millis) throws InterruptedException, ReflectiveOperationException {
        BlockingQueue<Long> result = new LinkedBlockingQueue<>();
        Runnable task = () -> result.add(spin(millis));
        Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
        return result.take();
    }

    /** Looks for the closer of each opening bracket, which is quadratic where there is none. */
    static long unclosed(String text) {
        long open = 0;
        for (int i = 0; i < text.length(); i++) {
            int end = i;
            while (text.charAt(i) == '[' && end < text.length() && text.charAt(end) != ']') {
                end++;
            }
            open += end == text.length() ? 1 : 0;
        }
        return open;
    }
}
