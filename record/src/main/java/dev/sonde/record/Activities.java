package dev.sonde.record;

import dev.sonde.profile.Activity;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.record.agent.AgentSample;
import dev.sonde.wire.CodeOrigin;
import dev.sonde.wire.KnownCode;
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

    private static final Pattern EVENT_LOOP =
            Pattern.compile("(.*\\.netty\\.channel\\.(\\w+\\.)?\\w+EventLoop|org\\.xnio\\.nio\\.WorkerThread)\\.run");

    /** A loop's own reads, writes and polls do not block, though a sample may catch them in a system call. */
    private static final Pattern TRANSPORT =
            Pattern.compile(".*\\.netty\\.(channel|buffer)\\..*|org\\.xnio\\.nio\\..*");

    /** Waits in the middle of a piece of work that have no activity of their own. */
    private static final Pattern PAUSE = Pattern.compile(
            "java\\.lang\\.Thread\\.sleep.*|java\\.util\\.concurrent\\.(FutureTask|CompletableFuture)\\.(get|join)");

    /** Waits for the next piece of work. */
    private static final Pattern IDLE = Pattern.compile(
            "sun\\.nio\\.ch\\.\\w+\\.(accept|doSelect)|java\\.util\\.concurrent\\.\\w+(Queue|Deque)\\.(take|poll)\\w*");

    private static final Pattern QUEUE =
            Pattern.compile("java\\.util\\.concurrent\\.(?!Delay)\\w+(Queue|Deque)\\.(take|poll)\\w*");
    private static final Pattern POOL_WORKER = Pattern.compile(".*ThreadPoolExecutor\\.getTask");

    private final Map<Pattern, Map<Method, Boolean>> matches = new HashMap<>();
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

    /** Whether the sample is of a wait that holds up an event loop of Netty or XNIO. */
    boolean blocksEventLoop(AgentSample sample, Activity activity) {
        if (sample.event().equals(Event.CPU) || activity == Activity.GC || !isOnEventLoop(sample)) {
            return false;
        }
        return sample.stack().frames().stream()
                .map(Frame::method)
                .filter(method -> !method.owner().isEmpty()
                        && KnownCode.byName(method.owner()).orElse(null) != CodeOrigin.JDK)
                .findFirst()
                .filter(caller -> activity == Activity.LOCKS || !is(caller, TRANSPORT))
                .isPresent();
    }

    /** Whether the thread was running or was held up in its work, and was not idle. */
    boolean isWork(AgentSample sample, Activity activity) {
        return sample.event().equals(Event.CPU)
                || (activity == Activity.WAITING ? has(sample, PAUSE) : !has(sample, IDLE));
    }

    boolean isOnEventLoop(AgentSample sample) {
        return has(sample, EVENT_LOOP);
    }

    /** Whether the thread waits for work in a queue that is no executor's, and through which requests are not followed. */
    boolean awaitsOwnQueue(AgentSample sample) {
        return has(sample, QUEUE) && !has(sample, POOL_WORKER);
    }

    private boolean has(AgentSample sample, Pattern methods) {
        return sample.stack().frames().stream().anyMatch(frame -> is(frame.method(), methods));
    }

    private boolean is(Method method, Pattern methods) {
        return matches.computeIfAbsent(methods, absent -> new HashMap<>())
                .computeIfAbsent(
                        method,
                        absent -> methods.matcher(method.qualifiedName()).matches());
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
