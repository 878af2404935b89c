package dev.sonde.profile;

import dev.sonde.wire.JvmFlags;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What is known of a profile once it has been read.
 *
 * @param format {@code sonde}, {@code jfr}, {@code pprof}, {@code collapsed} or {@code perf}
 * @param startEpochNanos 0 if unknown, as is {@code durationNanos}
 * @param events those that occur or are declared, the default one first
 * @param environment facts about the run, under the keys below where they apply
 * @param sourceFiles by class name, where the profile names them
 * @param applicationClasses those that were loaded from the application's own folder or jar; empty if the profile does not say
 * @param partialUseCases those whose executions were not seen whole, so that their latency is unknown; a warning says why
 */
public record ProfileInfo(
        String format,
        long startEpochNanos,
        long durationNanos,
        List<Event> events,
        Map<String, String> environment,
        Map<String, String> sourceFiles,
        List<String> warnings,
        Set<String> applicationClasses,
        Set<String> partialUseCases) {
    public static final String JDK = "jdk";
    public static final String JVM_FLAGS = "jvmFlags";
    /** In milliseconds since 1970; only from JFR files. */
    public static final String JVM_START = "jvmStart";

    /** How many seconds the JVM had run when the recording began; only from recordings. */
    public static final String JVM_AGE = "jvmAgeSeconds";

    /** {@code true} if some executions were examined for {@link Repeats}; else absent. */
    public static final String REPEATS = "repeats";

    public static final String MAIN = "main";
    public static final String OS = "os";
    public static final String CPU_MODEL = "cpuModel";
    public static final String PROCESSORS = "processors";
    public static final String MAX_HEAP_BYTES = "maxHeapBytes";

    /** {@code async-profiler} or {@code flight-recorder}. */
    public static final String SAMPLER = "sampler";

    /**
     * Whether samples in compiled code name the right inlined method: {@code precise} from the JVM's start,
     * {@code recompiled} for the hot included code after an attach, or {@code imprecise}.
     */
    public static final String DEBUG_INFO = "debugInfo";

    /** The included packages, separated by commas; absent for everything outside the JDK. */
    public static final String INCLUDE = "include";

    /** {@code true} if every call of every included method was counted. */
    public static final String COUNTED = "counted";

    /** {@code true} if some calls or branches went uncounted, so that no count can be trusted; else absent. */
    public static final String COUNTS_LOST = "countsLost";

    /** {@code true} if some samples could not be given to their use case; else absent. */
    public static final String SPANS_LOST = "spansLost";

    /** For how many milliseconds an attach sampled before its probes were in place; else absent. */
    public static final String EARLY_MILLIS = "earlyMillis";

    /** {@code true} if the recording holds bytecode and counts of branches; else absent. */
    public static final String FLOW = "flow";

    /** The JVM's flags are masked here, since a file may hold values that whoever wrote it took for harmless. */
    public ProfileInfo {
        if (environment.containsKey(JVM_FLAGS)) {
            environment = new LinkedHashMap<>(environment);
            environment.computeIfPresent(JVM_FLAGS, (key, flags) -> JvmFlags.maskedLine(flags));
        }
    }

    /** For a format that does not say where classes came from. */
    public ProfileInfo(
            String format,
            long startEpochNanos,
            long durationNanos,
            List<Event> events,
            Map<String, String> environment,
            Map<String, String> sourceFiles,
            List<String> warnings) {
        this(format, startEpochNanos, durationNanos, events, environment, sourceFiles, warnings, Set.of(), Set.of());
    }

    /** Whether its counts of calls and branches have gaps, and so must be taken as unknown. */
    public boolean lostCounts() {
        return environment.containsKey(COUNTS_LOST);
    }

    /** Whether its use cases lack some of their samples, so that the cost of one execution must be taken as unknown. */
    public boolean lostSpans() {
        return environment.containsKey(SPANS_LOST);
    }
}
