package dev.sonde.record.agent;

import dev.sonde.wire.Wire;
import java.util.Locale;

/** Whether a JVM's compiled code can tell a sampler which inlined method is running. */
public enum DebugInfo {
    PRECISE,
    /** Only the code that was compiled since the sampler was loaded can. */
    RECOMPILED,
    IMPRECISE;

    /** async-profiler turns the flag on when it loads, unless the command line has turned it off. */
    public static DebugInfo of(Wire.Host host, Wire.Started started) {
        int on = host.getFlagsList().lastIndexOf("-XX:+DebugNonSafepoints");
        int off = host.getFlagsList().lastIndexOf("-XX:-DebugNonSafepoints");
        if (on > off) {
            return PRECISE;
        }
        return off >= 0 || !started.getFallbackCause().isEmpty() ? IMPRECISE : RECOMPILED;
    }

    /** As a recording has it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
