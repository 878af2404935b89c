package dev.sonde.profile.scope;

import dev.sonde.profile.Activity;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.wire.CodeOrigin;
import dev.sonde.wire.KnownCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Tells from a stack what its thread was doing. It remembers what it has found out about each method. */
public final class StackActivities {
    private static final Pattern DRIVER = Pattern.compile(
            "(org\\.(postgresql|mariadb\\.jdbc|sqlite|duckdb|(h2|hsqldb)\\.jdbc|apache\\.derby)|oracle\\.jdbc|io\\.(trino\\.jdbc|lettuce)"
                    + "|com\\.(mysql|microsoft\\.sqlserver|ibm\\.db2|clickhouse|mongodb|datastax)|redis\\.clients)\\..*");
    private static final Pattern POOL = Pattern.compile(
            "com\\.zaxxer\\.hikari\\.util\\.ConcurrentBag\\.borrow|.*\\.(borrowObject|borrowConnection|checkoutResource|handlerFromSharedCache)");
    private static final Pattern OTHER_DRIVER =
            Pattern.compile("(?!org\\.(springframework|hibernate|apache\\.tomcat)\\.).*\\.jdbc\\..*");
    private static final Pattern SAFEPOINT = Pattern.compile(
            "(SafepointSynchronize::block|SafepointMechanism::process|VMThread::(execute|wait_until_executed)|MemAllocator::).*");
    /** Those of them in which a thread surely stands still. */
    private static final Pattern STOPPED =
            Pattern.compile("SafepointSynchronize::block|VMThread::(execute|wait_until_executed)");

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

    /** The innermost Java frames in which a thread waits. */
    private static final Pattern BLOCKING = Pattern.compile(
            ".*\\.Unsafe\\.park|java\\.lang\\.(Object\\.wait|(Virtual)?Thread\\.(sleep|park|yield)|System\\$\\d+\\.park)\\w*"
                    + "|jdk\\.internal\\.(vm\\.Continuation\\.yield|misc\\.VirtualThreads\\.park)\\w*|java\\.util\\.concurrent\\.locks\\.LockSupport\\.park\\w*"
                    + "|(sun\\.nio\\.(ch|fs)|java\\.(io|net))\\.[\\w$]+\\.(\\w+0|poll|wait|accept|readBytes|writeBytes|sync|lookupAllHostAddr)"
                    + "|.*\\.netty\\.channel\\..*\\.Native\\.\\w*(Wait|Enter)\\w*");

    private final Map<Pattern, Map<Method, Boolean>> matches = new HashMap<>();
    private final Map<Method, Integer> waits = new HashMap<>();

    /** Of a thread that is on a processor. */
    public Activity ofRunning(Stack stack) {
        return has(stack, DRIVER) ? Activity.DATABASE : Activity.CPU;
    }

    /** Of a thread that waits. */
    public Activity ofWait(Stack stack) {
        int first = stack.frames().stream()
                .mapToInt(frame -> waits.computeIfAbsent(frame.method(), StackActivities::precedence))
                .min()
                .orElse(WAITS.size());
        return first < WAITS.size() ? WAITS.get(first).getValue() : Activity.WAITING;
    }

    /** Whether a wall sample is of a wait. Files do not keep a thread's state, so this goes by the innermost frames. */
    public boolean isWait(Stack stack) {
        for (Frame frame : stack.frames()) {
            Method method = frame.method();
            if (!method.owner().isEmpty()) {
                return is(method, BLOCKING);
            }
            if (is(method, LOCK) || is(method, STOPPED)) {
                return true;
            }
        }
        return false;
    }

    /** Whether this wait holds up an event loop of Netty or XNIO. */
    public boolean blocksEventLoop(Stack stack, Activity wait) {
        if (wait == Activity.GC || !isOnEventLoop(stack)) {
            return false;
        }
        return stack.frames().stream()
                .map(Frame::method)
                .filter(method -> !method.owner().isEmpty()
                        && KnownCode.byName(method.owner()).orElse(null) != CodeOrigin.JDK)
                .findFirst()
                .filter(caller -> wait == Activity.LOCKS || !is(caller, TRANSPORT))
                .isPresent();
    }

    /** Whether this wait holds the thread up in its work, and is not for the next piece of it. */
    public boolean isHeldUp(Stack stack, Activity wait) {
        return wait == Activity.WAITING ? has(stack, PAUSE) : !has(stack, IDLE);
    }

    public boolean isOnEventLoop(Stack stack) {
        return has(stack, EVENT_LOOP);
    }

    /** Whether the thread waits for work in a queue that is no executor's, and through which requests are not followed. */
    public boolean awaitsOwnQueue(Stack stack) {
        return has(stack, QUEUE) && !has(stack, POOL_WORKER);
    }

    private boolean has(Stack stack, Pattern methods) {
        return stack.frames().stream().anyMatch(frame -> is(frame.method(), methods));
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
