package subjects.probed;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/** Work of a known size. It uses only {@code java.*}, so that any class loader can define it. */
public final class Known implements IntConsumer {
    private static final Object MONITOR = new Object();
    static volatile long sink;
    static volatile byte[] kept;

    @Override
    public void accept(int steps) {
        loop(steps);
    }

    /** One branch a call. */
    static int step(int i) {
        return i % 3 == 0 ? i : 1;
    }

    /** Takes {@code steps + 1} branches. */
    static void loop(int steps) {
        long sum = 0;
        for (int i = 0; i < steps; i++) {
            sum += step(i);
        }
        sink = sum;
    }

    /** Takes {@code rounds * (steps + 2) + 1} branches, and returns how many carriers it ran on. */
    static int parking(int rounds, int steps) {
        Set<String> carriers = new HashSet<>();
        for (int round = 0; round < rounds; round++) {
            LockSupport.parkNanos(2_000_000);
            carriers.add(Thread.currentThread().toString());
            long sum = 0;
            for (int i = 0; i < steps; i++) {
                sum += step(i);
            }
            sink = sum;
        }
        return carriers.size();
    }

    static void allocate(int megabytes) {
        for (int i = 0; i < megabytes; i++) {
            kept = new byte[1 << 20];
            LockSupport.parkNanos(1_000_000);
        }
    }

    static void sleep(int millis) throws InterruptedException {
        Thread.sleep(millis);
    }

    static void hold(Runnable whenHeld, int millis) throws InterruptedException {
        synchronized (MONITOR) {
            whenHeld.run();
            Thread.sleep(millis);
        }
    }

    static void block() {
        synchronized (MONITOR) {
            sink = 0;
        }
    }

    static void burn(int which) {
        for (int round = 0; round < 20; round++) {
            switch (which) {
                case 0 -> burn0();
                case 1 -> burn1();
                case 2 -> burn2();
                case 3 -> burn3();
                case 4 -> burn4();
                case 5 -> burn5();
                case 6 -> burn6();
                default -> burn7();
            }
            LockSupport.parkNanos(100_000);
        }
    }

    private static void burn0() {
        spin();
    }

    private static void burn1() {
        spin();
    }

    private static void burn2() {
        spin();
    }

    private static void burn3() {
        spin();
    }

    private static void burn4() {
        spin();
    }

    private static void burn5() {
        spin();
    }

    private static void burn6() {
        spin();
    }

    private static void burn7() {
        spin();
    }

    private static void spin() {
        long x = sink | 1;
        for (int i = 0; i < 3_000_000; i++) {
            x ^= x << 13;
            x ^= x >>> 7;
            x ^= x << 17;
        }
        sink = x;
    }
}
