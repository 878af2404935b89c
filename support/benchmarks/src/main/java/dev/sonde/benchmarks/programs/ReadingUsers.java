package dev.sonde.benchmarks.programs;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Users who each ask for some pages and then read. The fault is only more load: they come back ten times as fast. A request
 * outlasts the scheduler's time slice; a shorter one would queue before it began, and its latency would not rise.
 */
final class ReadingUsers implements Program {
    /** One user at first, since so many threads would keep the compiler from finishing before the surge. */
    ReadingUsers() {
        for (long end = System.nanoTime() + 5_000_000_000L; System.nanoTime() - end < 0; ) {
            MarkdownPages.render();
        }
    }

    @Override
    public int threads() {
        return 8 * Runtime.getRuntime().availableProcessors();
    }

    @Override
    public void operation(boolean faulty) {
        for (int i = 0; i < 30; i++) {
            MarkdownPages.render();
        }
    }

    @Override
    public void idle(boolean faulty) {
        LockSupport.parkNanos((long) (ThreadLocalRandom.current().nextExponential() * (faulty ? 20e6 : 200e6)));
    }
}
