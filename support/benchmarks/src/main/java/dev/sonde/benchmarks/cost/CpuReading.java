package dev.sonde.benchmarks.cost;

import com.sun.jna.Library;
import com.sun.jna.Native;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** The CPU time that the kernel has counted for a host, for each of its threads by id, and for its tool. */
record CpuReading(long atNanos, long processNanos, Map<String, ThreadTime> threads, long toolNanos) {
    /** Stands among the names of threads for the tool or the collector. */
    static final String TOOL = "(tool)";

    /** Stands for threads that ended between two readings. */
    static final String ENDED = "(ended)";

    record ThreadTime(String name, long nanos) {}

    /** Public for JNA. */
    public interface Clocks extends Library {
        int clock_getcpuclockid(int pid, int[] clock);

        int clock_gettime(int clock, long[] secondsAndNanos);
    }

    private static final Clocks CLOCKS = Native.load("c", Clocks.class);

    static CpuReading of(long pid, long toolNanos) throws IOException {
        Map<String, ThreadTime> threads = new HashMap<>();
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(Path.of("/proc/" + pid + "/task"))) {
            for (Path thread : folders) {
                try {
                    String name = Files.readString(thread.resolve("comm")).strip();
                    String nanos = Files.readString(thread.resolve("schedstat")).split(" ", 2)[0];
                    threads.put(thread.getFileName().toString(), new ThreadTime(name, Long.parseLong(nanos)));
                } catch (IOException ended) {
                    // The process's clock still holds this thread's time.
                }
            }
        }
        return new CpuReading(System.nanoTime(), nanosOf(pid), threads, toolNanos);
    }

    /** The CPU time of all threads, to the nanosecond; /proc gives hundredths of a second. */
    static long nanosOf(long pid) throws IOException {
        int[] clock = new int[1];
        long[] time = new long[2];
        if (CLOCKS.clock_getcpuclockid((int) pid, clock) != 0 || CLOCKS.clock_gettime(clock[0], time) != 0) {
            throw new IOException("Process " + pid + " has ended.");
        }
        return TimeUnit.SECONDS.toNanos(time[0]) + time[1];
    }

    double secondsSince(CpuReading before) {
        return (double) (atNanos - before.atNanos) / 1e9;
    }

    /** Nanoseconds by the name of the thread, in which a pool's threads lose their numbers. */
    Map<String, Double> since(CpuReading before) {
        Map<String, Double> used = new TreeMap<>();
        long rest = processNanos - before.processNanos;
        for (Map.Entry<String, ThreadTime> thread : threads.entrySet()) {
            ThreadTime earlier = before.threads.get(thread.getKey());
            long nanos = thread.getValue().nanos - (earlier == null ? 0 : earlier.nanos);
            used.merge(thread.getValue().name.replaceAll("(?<![CG])\\d+", ""), (double) nanos, Double::sum);
            rest -= nanos;
        }
        used.put(ENDED, (double) rest);
        used.put(TOOL, (double) (toolNanos - before.toolNanos));
        return used;
    }
}
