package dev.sonde.profile.jfr;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import jdk.jfr.Recording;
import one.profiler.AsyncProfiler;
import one.profiler.Span;

/** Computes, allocates, waits for two locks and idles, under the sampler that is named after the file to write. */
final class Workload {
    static volatile Object kept = "";

    private Workload() {}

    public static void main(String[] args) throws Exception {
        if (args[1].equals("async-profiler")) {
            AsyncProfiler profiler = AsyncProfiler.getInstance();
            profiler.execute("start,event=itimer,interval=12ms,wall=5ms,alloc=64k,lock=0,jfr,file=" + args[0]);
            long start = Span.start();
            work();
            Span.end(start, "checkout");
            profiler.execute("stop");
            return;
        }
        try (Recording recording = new Recording()) {
            recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(10));
            recording.enable("jdk.CPUTimeSample").with("throttle", "4ms").withStackTrace();
            recording.enable("jdk.ObjectAllocationSample").withStackTrace();
            recording.enable("jdk.JavaMonitorEnter").withoutThreshold().withStackTrace();
            recording.enable("jdk.ThreadPark").withoutThreshold().withStackTrace();
            recording.enable("jdk.ActiveSetting");
            recording.enable("jdk.JVMInformation").with("period", "beginChunk");
            recording.start();
            work();
            recording.stop();
            recording.dump(Path.of(args[0]));
        }
    }

    private static void work() throws InterruptedException {
        ReentrantLock lock = new ReentrantLock();
        Thread blocked = new Thread(Workload::enterMonitor, "blocked");
        Thread parked = new Thread(lock::lock, "parked");
        lock.lock();
        try {
            synchronized (Workload.class) {
                blocked.start();
                parked.start();
                while (blocked.getState() != Thread.State.BLOCKED || parked.getState() != Thread.State.WAITING) {
                    Thread.onSpinWait();
                }
                compute();
            }
        } finally {
            lock.unlock();
        }
        computeBelow(80);
        blocked.join();
        parked.join();
        kept = new CountDownLatch(1).await(20, TimeUnit.MILLISECONDS);
    }

    private static synchronized void enterMonitor() {
        kept = "entered";
    }

    /** Flight Recorder keeps 64 frames, so it cuts the stacks of this work. */
    private static void computeBelow(int frames) {
        if (frames > 0) {
            computeBelow(frames - 1);
            return;
        }
        long number = 1;
        for (long i = 0; i < 60_000_000; i++) {
            number = (number * 31 + i) % 1_000_003;
        }
        kept = number;
    }

    private static void compute() {
        for (int round = 0; round < 3000; round++) {
            long[] numbers = new long[8192];
            for (int i = 1; i < 8 * numbers.length; i++) {
                numbers[i % 8192] = (numbers[(i - 1) % 8192] * 31 + i) % 1_000_003;
            }
            kept = numbers;
        }
    }
}
