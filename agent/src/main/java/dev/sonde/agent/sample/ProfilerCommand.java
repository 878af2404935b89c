package dev.sonde.agent.sample;

import dev.sonde.wire.Wire;
import java.nio.file.Path;

/** The commands that start async-profiler. */
final class ProfilerCommand {
    /**
     * {@code memlimit} bounds the stacks in native memory. {@code jfropts} leaves out system properties, JVM arguments and
     * the other events that are not samples.
     */
    private static final String START = "start,jfr,clock=monotonic,loglevel=none,memlimit=64m,jfropts=31";

    private ProfilerCommand() {}

    /**
     * Samples the events of the plan, and allocations every {@code allocBytes} unless that is 0. CPU time is sampled by
     * timers unless {@code perfEvents} allows those and the kernel offers them.
     */
    static String planned(Wire.Plan plan, long allocBytes, boolean perfEvents, Path file) {
        StringBuilder command = new StringBuilder(START);
        if (plan.getCpuIntervalNanos() > 0) {
            command.append(perfEvents ? ",event=cpu" : ",event=ctimer")
                    .append(",interval=")
                    .append(plan.getCpuIntervalNanos());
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
