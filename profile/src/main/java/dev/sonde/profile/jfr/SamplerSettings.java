package dev.sonde.profile.jfr;

import dev.sonde.profile.Event;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the samplers were told to do. It outlives a chunk, since async-profiler says so only in a recording's first. */
final class SamplerSettings {
    private static final long MILLISECOND = 1_000_000;
    private static final long ASYNC_CPU_DEFAULT_NANOS = 10 * MILLISECOND;
    private static final long ASYNC_WALL_DEFAULT_NANOS = 50 * MILLISECOND;
    private static final long ASYNC_ALLOC_DEFAULT_BYTES = 524_287;
    private static final long ASYNC_DEFAULT_DEPTH = 2048;

    /** The default intervals of counters, from async-profiler's perfEvents_linux.cpp. That of any other is 1. */
    private static final Map<Pattern, Long> ASYNC_COUNTER_DEFAULTS = Map.of(
            Pattern.compile(
                    "(bus-|ref-)?cycles|(branch-)?instructions|branches|cache-references|L1-dcache-load-misses"),
            1_000_000L,
            Pattern.compile("(cache|branch|LLC-load|dTLB-load)-misses|r\\p{XDigit}+|[^/:]+/.*/"),
            1000L,
            Pattern.compile("context-switches"),
            2L);

    private static final Set<String> CPU_CLOCKS = Set.of("", "cpu", "itimer", "ctimer", "cpu-clock", "task-clock");
    private static final Set<String> ASYNC_NAMES =
            Set.of("version", "engine", "event", "interval", "wall", "alloc", "lock", "jstackdepth", "cstack");
    private static final Set<String> JDK_LOCK_EVENTS = Set.of("jdk.JavaMonitorEnter", "jdk.ThreadPark");
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,15}) ?(ns|us|ms|s|)");

    final KnownSettings known;
    private final JfrWarnings caveats;
    private final Map<String, String> async = new HashMap<>();
    private final Map<String, Long> jdkThresholdNanos = new HashMap<>();
    private long jdkPeriodNanos;

    SamplerSettings(KnownSettings known, JfrWarnings caveats) {
        this.known = known;
        this.caveats = caveats;
    }

    /** A chunk that has settings has all of them, so those of an earlier recording no longer hold. */
    void forget(boolean asyncProfiler) {
        if (asyncProfiler) {
            async.clear();
        } else {
            jdkPeriodNanos = 0;
            jdkThresholdNanos.clear();
        }
    }

    void put(boolean asyncProfiler, String eventType, String name, String value) {
        if (asyncProfiler && name.equals("ratelimit")) {
            caveats.rateLimited();
        } else if (asyncProfiler && ASYNC_NAMES.contains(name)) {
            async.put(name, value);
        } else if (eventType.equals("jdk.ExecutionSample") && name.equals("period") && amount(value) > 0) {
            jdkPeriodNanos = amount(value);
        } else if (JDK_LOCK_EVENTS.contains(eventType) && name.equals("threshold")) {
            jdkThresholdNanos.put(eventType, amount(value));
        }
    }

    /** As the recording states it, or 0. */
    long jdkPeriodNanos() {
        return jdkPeriodNanos;
    }

    /** What async-profiler's execution samples measure: a clock, or a counter such as {@code cache-misses}. */
    Event asyncEvent() {
        String name = async.getOrDefault("event", "");
        if (CPU_CLOCKS.contains(name)) {
            return Event.CPU;
        }
        return name.equals("wall") ? Event.WALL : new Event(name, "count");
    }

    boolean asyncSamplesWall() {
        return async.containsKey("wall") || asyncEvent().equals(Event.WALL);
    }

    /** What drove its execution samples, such as {@code perf_events}. Before version 4 only the event's name tells. */
    String asyncEngine() {
        return async.getOrDefault("engine", async.getOrDefault("event", ""));
    }

    /** In the event's unit. A setting of 0 stands for the default. */
    long asyncInterval(Event event) {
        boolean wall = event.equals(Event.WALL);
        String setting = async.get(wall && async.containsKey("wall") ? "wall" : "interval");
        if (setting != null && amount(setting) > 0) {
            return amount(setting);
        }
        if (!event.unit().equals(Event.NANOSECONDS)) {
            return ASYNC_COUNTER_DEFAULTS.entrySet().stream()
                    .filter(names -> names.getKey().matcher(event.name()).matches())
                    .mapToLong(Map.Entry::getValue)
                    .findAny()
                    .orElse(1);
        }
        long standard = wall ? ASYNC_WALL_DEFAULT_NANOS : ASYNC_CPU_DEFAULT_NANOS;
        if (setting != null) {
            return standard;
        }
        long given = wall ? known.wallNanos() : known.cpuNanos();
        if (given == 0) {
            caveats.assumed(event, "the sampler's default of ", standard);
        }
        return given > 0 ? given : standard;
    }

    /** The bytes between async-profiler's allocation samples as the recording states them, or 0. */
    long asyncStatedAllocBytes() {
        return amount(async.getOrDefault("alloc", ""));
    }

    /** The mean number of bytes between the allocations that async-profiler draws at random. */
    long asyncAllocBytes() {
        return asyncStatedAllocBytes() > 0 ? asyncStatedAllocBytes() : ASYNC_ALLOC_DEFAULT_BYTES;
    }

    /** The time waited from one of async-profiler's lock samples to the next, or 0 if it did not sample them so. */
    long asyncLockIntervalNanos() {
        if (async.isEmpty()) {
            return known.lockNanos();
        }
        return asyncLockIsThreshold() ? 0 : amount(async.getOrDefault("lock", ""));
    }

    /** The length below which a wait of this type was left out altogether, or 0. */
    long lockThresholdNanos(boolean asyncProfiler, String eventType) {
        if (asyncProfiler) {
            return asyncLockIsThreshold() ? amount(async.getOrDefault("lock", "")) : 0;
        }
        return jdkThresholdNanos.getOrDefault(eventType, 0L);
    }

    private boolean asyncLockIsThreshold() {
        return async.getOrDefault("version", "").matches("[123]\\..*");
    }

    /** The number of frames at which async-profiler stops. */
    long asyncDepth() {
        long setting = amount(async.getOrDefault("jstackdepth", ""));
        return setting > 0 ? setting : ASYNC_DEFAULT_DEPTH;
    }

    /** Whether that number includes native frames, as it does with the stack walker that is the default. */
    boolean asyncDepthCountsNative() {
        return async.isEmpty() || async.getOrDefault("cstack", "").startsWith("vm");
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
