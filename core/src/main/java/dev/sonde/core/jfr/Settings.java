package dev.sonde.core.jfr;

import dev.sonde.core.profile.Event;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the samplers were told to do. It outlives a chunk, since async-profiler says so only in a recording's first. */
final class Settings {
    private static final long MILLISECOND = 1_000_000;
    private static final long JDK_DEFAULT_NANOS = 20 * MILLISECOND;
    private static final long ASYNC_CPU_DEFAULT_NANOS = 10 * MILLISECOND;
    private static final long ASYNC_WALL_DEFAULT_NANOS = 50 * MILLISECOND;
    private static final long ASYNC_ALLOC_DEFAULT_BYTES = 524_287;
    private static final Set<String> CPU_CLOCKS = Set.of("", "cpu", "itimer", "ctimer", "cpu-clock", "task-clock");
    private static final Set<String> ASYNC_NAMES = Set.of("event", "interval", "wall", "alloc");
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,15}) ?(ns|us|ms|s|)");

    private final Set<String> warnings;
    private final Map<String, String> async = new HashMap<>();
    private long jdkPeriodNanos;

    Settings(Set<String> warnings) {
        this.warnings = warnings;
    }

    /** A chunk that has settings has all of them, so those of an earlier recording no longer hold. */
    void forget(boolean asyncProfiler) {
        if (asyncProfiler) {
            async.clear();
        } else {
            jdkPeriodNanos = 0;
        }
    }

    void put(boolean asyncProfiler, String eventType, String name, String value) {
        if (asyncProfiler && ASYNC_NAMES.contains(name)) {
            async.put(name, value);
        } else if (eventType.equals("jdk.ExecutionSample") && name.equals("period") && amount(value) > 0) {
            jdkPeriodNanos = amount(value);
        }
    }

    long jdkPeriodNanos() {
        return jdkPeriodNanos > 0 ? jdkPeriodNanos : assumed("CPU", JDK_DEFAULT_NANOS);
    }

    /** What async-profiler's execution samples measure: a clock, or a counter such as {@code cache-misses}. */
    Event asyncEvent() {
        String name = async.getOrDefault("event", "");
        if (CPU_CLOCKS.contains(name)) {
            return Event.CPU;
        }
        return name.equals("wall") ? Event.WALL : new Event(name, "count");
    }

    /** In the event's unit. A setting of 0 stands for the default. */
    long asyncInterval(Event event) {
        boolean wall = event.equals(Event.WALL);
        String setting = async.get(wall && async.containsKey("wall") ? "wall" : "interval");
        long standard = wall ? ASYNC_WALL_DEFAULT_NANOS : ASYNC_CPU_DEFAULT_NANOS;
        if (setting != null && amount(setting) > 0) {
            return amount(setting);
        }
        if (!event.unit().equals(Event.NANOSECONDS)) {
            return 1;
        }
        return setting == null ? assumed(wall ? "wall" : "CPU", standard) : standard;
    }

    /** The mean number of bytes between async-profiler's allocation samples. */
    long asyncAllocBytes() {
        long setting = amount(async.getOrDefault("alloc", ""));
        return setting > 0 ? setting : ASYNC_ALLOC_DEFAULT_BYTES;
    }

    private long assumed(String kind, long nanos) {
        warnings.add(
                "The recording does not give the interval of its " + kind + " samples, so the sampler's default of "
                        + nanos / MILLISECOND + " ms is assumed. Shares are right, but times may not be.");
        return nanos;
    }

    private static long amount(String text) {
        Matcher amount = AMOUNT.matcher(text);
        if (!amount.matches()) {
            return 0;
        }
        double unit = switch (amount.group(2)) {
            case "s" -> 1e9;
            case "ms" -> 1e6;
            case "us" -> 1e3;
            default -> 1;
        };
        return (long) (Long.parseLong(amount.group(1)) * unit);
    }
}
