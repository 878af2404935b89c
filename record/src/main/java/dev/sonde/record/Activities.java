package dev.sonde.record;

import dev.sonde.profile.Activity;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.record.agent.AgentSample;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells from a sample's stack what its thread was doing. */
final class Activities {
    private static final Pattern DRIVER = Pattern.compile(
            "(org\\.(postgresql|mariadb\\.jdbc|sqlite|duckdb|(h2|hsqldb)\\.jdbc|apache\\.derby)|oracle\\.jdbc|io\\.(trino\\.jdbc|lettuce)"
                    + "|com\\.(mysql|microsoft\\.sqlserver|ibm\\.db2|clickhouse|mongodb|datastax)|redis\\.clients)\\..*");
    private static final Pattern POOL = Pattern.compile(
            "com\\.zaxxer\\.hikari\\.util\\.ConcurrentBag\\.borrow|.*\\.(borrowObject|borrowConnection|checkoutResource|handlerFromSharedCache)");
    private static final Pattern OTHER_DRIVER =
            Pattern.compile("(?!org\\.(springframework|hibernate|apache\\.tomcat)\\.).*\\.jdbc\\..*");
    private static final Pattern SAFEPOINT = Pattern.compile(
            "(SafepointSynchronize::block|SafepointMechanism::process|VMThread::(execute|wait_until_executed)|MemAllocator::).*");
    private static final Pattern LOCK = Pattern.compile(
            "Object(Monitor|Synchronizer)::(enter|Enter).*"
                    + "|java\\.util\\.concurrent\\.(locks\\.(Reentrant|Stamped).*\\.(lock|tryLock|acquire|readLock|writeLock)|Semaphore\\.(acquire|tryAcquire)).*");
    private static final Pattern IO = Pattern.compile(
            "(sun\\.nio\\.(ch|fs)|java\\.net|java\\.io\\.(File|Unix|RandomAccessFile)\\w*|jdk\\.internal\\.net\\.http|okhttp3|org\\.apache\\.tomcat\\.util\\.net\\.\\w+\\$\\w+Wrapper)\\..*");

    /** In order of precedence: a driver's socket and locks are the database's time, but a collection is not. */
    private static final List<Map.Entry<Pattern, Activity>> WAITS = List.of(
            Map.entry(SAFEPOINT, Activity.GC),
            Map.entry(POOL, Activity.QUEUEING),
            Map.entry(DRIVER, Activity.DATABASE),
            Map.entry(OTHER_DRIVER, Activity.DATABASE),
            Map.entry(LOCK, Activity.LOCKS),
            Map.entry(IO, Activity.IO));

    private final Map<Method, Integer> waits = new HashMap<>();
    private final Map<Method, Boolean> drivers = new HashMap<>();

    /** Running is measured by CPU samples and waiting by wall samples. Any other sample has no activity. */
    @Nullable
    Activity of(AgentSample sample) {
        Stream<Method> methods = sample.stack().frames().stream().map(Frame::method);
        if (sample.event().equals(Event.CPU)) {
            return methods.anyMatch(method -> drivers.computeIfAbsent(
                            method, one -> DRIVER.matcher(one.owner()).matches()))
                    ? Activity.DATABASE
                    : Activity.CPU;
        }
        return switch (sample.state()) {
            case RUNNING -> null;
            case AWAITING_CARRIER -> Activity.QUEUEING;
            case BLOCKED -> Activity.LOCKS;
            case WAITING, UNMOUNTED -> {
                int first = methods.mapToInt(method -> waits.computeIfAbsent(method, Activities::precedence))
                        .min()
                        .orElse(WAITS.size());
                yield first < WAITS.size() ? WAITS.get(first).getValue() : Activity.WAITING;
            }
        };
    }

    private static int precedence(Method method) {
        int index = 0;
        while (index < WAITS.size()
                && !WAITS.get(index).getKey().matcher(method.qualifiedName()).matches()) {
            index++;
        }
        return index;
    }
}
