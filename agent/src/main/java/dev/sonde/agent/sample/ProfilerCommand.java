package dev.sonde.agent.sample;

import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.file.Path;
import one.profiler.AsyncProfiler;

/** The commands that start async-profiler. */
final class ProfilerCommand {
    /**
     * {@code memlimit} bounds the stacks in native memory. {@code jfropts} leaves out system properties, JVM arguments and
     * the other events that are not samples.
     */
    private static final String START = "start,jfr,clock=monotonic,loglevel=none,memlimit=64m,jfropts=31";

    /** async-profiler's default, which Sonde keeps. */
    static final int STACK_DEPTH = 2048;

    private static final long TICK_NANOS = KernelTick.nanos(Path.of("/proc"), System.nanoTime());

    private ProfilerCommand() {}

    /** Whether the kernel lets this process use perf events, or has none of the timers that would stand in for them. */
    static boolean offersPerfEvents(AsyncProfiler profiler) throws IOException {
        String events = profiler.execute("list,loglevel=none");
        return events.contains("Perf events:") || !events.contains("ctimer");
    }

    /** Whether this system has CPU timers, and they keep to the plan's interval. */
    static boolean timersSuffice(AsyncProfiler profiler, Wire.Plan plan) throws IOException {
        return timer(plan).intervalNanos() == plan.getCpuIntervalNanos()
                && profiler.execute("list,loglevel=none").contains("ctimer");
    }

    static CpuTimer timer(Wire.Plan plan) {
        return CpuTimer.of(plan.getCpuIntervalNanos(), TICK_NANOS);
    }

    /**
     * Samples the events of the plan, and allocations every {@code allocBytes} unless that is 0. CPU time is sampled by
     * perf events if {@code perfEvents}, and else by timers.
     */
    static String planned(Wire.Plan plan, long allocBytes, boolean perfEvents, Path file) {
        StringBuilder command = new StringBuilder(START);
        if (plan.getCpuIntervalNanos() > 0) {
            command.append(perfEvents ? ",event=cpu" : ",event=ctimer")
                    .append(",interval=")
                    .append(
                            perfEvents
                                    ? plan.getCpuIntervalNanos()
                                    : timer(plan).intervalNanos());
        }
        if (plan.getWallIntervalNanos() > 0) {
            command.append(",wall=").append(plan.getWallIntervalNanos());
        }
        if (allocBytes > 0) {
            command.append(",alloc=").append(allocBytes);
        }
        if (plan.getLockIntervalNanos() > 0) {
            command.append(",lock=").append(plan.getLockIntervalNanos());
        }
        return command.append(",file=").append(file).toString();
    }

    /** Samples one event, such as a counter of the processor, and nothing else. */
    static String single(String event, long interval, Path file) {
        return START + ",event=" + event + ",interval=" + interval + ",file=" + file;
    }
}
