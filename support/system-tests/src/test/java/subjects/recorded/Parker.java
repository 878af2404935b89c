package subjects.recorded;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Does the same on platform threads and then on virtual ones: it computes deep in a stack after a pause, and queues for
 * a lock and for a monitor. For each kind of thread it prints the nanoseconds that it waited for those two.
 */
public final class Parker {
    private static final int ROUNDS = 30;
    private static final int DEPTH = 100;
    private static final int CONTENDERS = 6;
    private static final ReentrantLock LOCK = new ReentrantLock(true);
    private static final Object MONITOR = new Object();
    private static final AtomicLong LOCK_NANOS = new AtomicLong();
    private static final AtomicLong MONITOR_NANOS = new AtomicLong();

    @SuppressWarnings("UnusedVariable") // It keeps the compiler from dropping the work.
    private static volatile double sink;

    private Parker() {}

    public static void main(String[] args) throws Exception {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        ThreadFactory virtual = (ThreadFactory)
                Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
        for (ThreadFactory threads : List.<ThreadFactory>of(Thread::new, virtual)) {
            repeat(threads, 2, Parker::compute);
            repeat(threads, CONTENDERS, Parker::viaLock);
            repeat(threads, CONTENDERS, Parker::viaMonitor);
            System.out.println(LOCK_NANOS.getAndSet(0) + " " + MONITOR_NANOS.getAndSet(0));
        }
    }

    private static void repeat(ThreadFactory threads, int count, Runnable step) throws InterruptedException {
        List<Thread> started = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            started.add(threads.newThread(() -> {
                for (int round = 0; round < ROUNDS; round++) {
                    work(step);
                }
            }));
        }
        started.forEach(Thread::start);
        for (Thread thread : started) {
            thread.join();
        }
    }

    static void work(Runnable step) {
        step.run();
    }

    private static void compute() {
        for (int round = 0; round < 2; round++) {
            dear(round);
            cheap(round);
        }
    }

    private static void dear(int round) {
        descend(DEPTH, 4, round);
    }

    private static void cheap(int round) {
        descend(DEPTH, 1, round);
    }

    private static void descend(int depth, int units, int round) {
        if (depth > 0) {
            descend(depth - 1, units, round);
        } else {
            pause(round % 2 == 0);
            burn(units);
        }
    }

    /** From JDK 24 on, the JVM unmounts a thread in {@code wait} by itself, where a sleep goes through Java code. */
    @SuppressWarnings("WaitNotInLoop") // It waits for no condition.
    private static void pause(boolean sleeps) {
        if (sleeps) {
            nap(1);
            return;
        }
        Object own = new Object();
        synchronized (own) {
            try {
                own.wait(1);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private static void burn(int units) {
        double sum = 0;
        for (int i = 0; i < units * 400_000; i++) {
            sum = Math.sqrt(sum + i);
        }
        sink = sum;
    }

    private static void viaLock() {
        long start = System.nanoTime();
        LOCK.lock();
        try {
            LOCK_NANOS.addAndGet(System.nanoTime() - start);
            nap(4);
        } finally {
            LOCK.unlock();
        }
    }

    private static void viaMonitor() {
        long start = System.nanoTime();
        synchronized (MONITOR) {
            MONITOR_NANOS.addAndGet(System.nanoTime() - start);
            nap(4);
        }
        nap(1);
    }

    private static void nap(int millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
