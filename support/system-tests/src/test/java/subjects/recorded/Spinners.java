package subjects.recorded;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/**
 * Spins in a new thread, and prints that thread's id, its CPU time, and whether this process holds /proc/stat open. It then
 * ends at once, with the thread still alive.
 */
public final class Spinners {
    public static final String NAME = "a-name-too-long-for-the-kernel";

    private Spinners() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        boolean readsStat = false;
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            readsStat |= descriptor.getCanonicalPath().equals("/proc/stat");
        }
        CountDownLatch spun = new CountDownLatch(1);
        Thread spinner = new Thread(() -> spin(spun), NAME);
        spinner.setDaemon(true);
        spinner.start();
        spun.await();
        long id = spinner.getId();
        System.out.println(id + " " + ManagementFactory.getThreadMXBean().getThreadCpuTime(id) + " " + readsStat);
    }

    private static void spin(CountDownLatch spun) {
        while (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() < 500_000_000) {
            Thread.onSpinWait();
        }
        spun.countDown();
        while (true) {
            LockSupport.park();
        }
    }
}
