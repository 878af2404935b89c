package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.framework.Client;
import dev.sonde.agent.framework.GrpcClient;
import dev.sonde.wire.CodeOrigin;
import dev.sonde.wire.KnownCode;
import dev.sonde.wire.Packages;
import java.net.URL;
import java.security.CodeSource;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Finds the application's line for an outcall. For a client that does not block, that line is on the stack only while the
 * call is built. It then waits beside an object of the client, is put on the segment that starts the call, and travels
 * with that segment's hand-overs until the call is sent.
 */
final class CallerLines {
    private static final int MAX_FRAMES = 300;
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    /**
     * A call that is being built has no callee yet, so its use case draws the walks: so many in a batch, and then ever
     * fewer. That is a callee's rate for a use case with sixteen of them.
     */
    private static final int FIRST_WALKS = 256;

    private static final int STRIPES = 32;

    /** It stands for {@code weight} calls. */
    record Line(StackTraceElement site, long weight) {}

    /** A line on its way to one call. The callbacks of that call inherit it too, and must not use it again. */
    static final class Carried {
        private volatile @Nullable Line line;

        private Carried(Line line) {
            this.line = line;
        }

        /** Null for one that has been used. */
        static @Nullable Carried unused(@Nullable Carried carried) {
            return carried == null || carried.line == null ? null : carried;
        }
    }

    /** A method in which a segment carries a line. */
    record Scope(ExecutionSegment segment, @Nullable Carried before) {
        void end() {
            segment.line = before;
        }
    }

    private final HandOverTracker handOvers;
    private final IdentityTable<Line> waiting;
    private final AtomicLongArray builtCalls = new AtomicLongArray(STRIPES);
    private final ClassValue<Boolean> canBeCaller;

    CallerLines(List<String> includes, HandOverTracker handOvers, HeapBudget budget) {
        this.handOvers = handOvers;
        this.waiting = IdentityTable.rarelyUsed(budget);
        Packages included = new Packages(includes);
        this.canBeCaller = new ClassValue<>() {
            @Override
            protected Boolean computeValue(Class<?> type) {
                String name = type.getName();
                return !GrpcClient.passesCallsOn(type)
                        && (included.isEmpty()
                                ? mayBeApplication(type)
                                : included.contains(name) && !KnownCode.isGenerated(name));
            }
        };
    }

    /** A class that is not known by name counts, since an application's own modules often come as jars. */
    private static boolean mayBeApplication(Class<?> type) {
        CodeOrigin named = KnownCode.byName(type.getName()).orElse(CodeOrigin.APPLICATION);
        if (named == CodeOrigin.APPLICATION || named == CodeOrigin.JDK) {
            return named == CodeOrigin.APPLICATION;
        }
        try {
            CodeSource source = type.getProtectionDomain().getCodeSource();
            URL location = source == null ? null : source.getLocation();
            return location != null && KnownCode.isAmongApplicationClasses(type.getName(), location.getPath());
        } catch (SecurityException denied) {
            return false;
        }
    }

    /** Returns {@code oneIn} once in so many times, and otherwise 0. */
    static long draw(long oneIn) {
        return oneIn == 1 || ThreadLocalRandom.current().nextLong(oneIn) == 0 ? oneIn : 0;
    }

    /** The line of a call that is on this thread's stack, if it is drawn for a look-up. */
    @Nullable
    Line draw(OutcallSum sum) {
        long weight = sum.drawWalk();
        StackTraceElement site = weight == 0 ? null : onStack(null);
        if (site == null) {
            return null;
        }
        sum.callee.foundAt(site);
        return new Line(site, weight);
    }

    /** The innermost line of the application on this thread's stack. */
    @Nullable
    StackTraceElement onStack(@Nullable Client client) {
        return WALKER.walk(frames -> frames.limit(MAX_FRAMES)
                .takeWhile(frame -> client == null || !client.isWrapper(frame.getDeclaringClass()))
                .filter(frame -> canBeCaller.get(frame.getDeclaringClass()))
                .findFirst()
                .map(StackWalker.StackFrame::toStackTraceElement)
                .orElse(null));
    }

    private @Nullable Line draw(Client client) {
        RunningExecution execution = handOvers.execution();
        int stripe = execution == null ? 0 : Math.floorMod(execution.useCase().hashCode(), STRIPES);
        long weight = draw(1 + builtCalls.getAndIncrement(stripe) / FIRST_WALKS);
        StackTraceElement site = weight == 0 ? null : onStack(client);
        return site == null ? null : new Line(site, weight);
    }

    /** The line stays as long as its key does, since a call that was built once may be made many times. */
    void built(Client client, Object subject) {
        Line line = draw(client);
        Object key = line == null ? null : client.key(subject);
        if (line != null && key != null) {
            waiting.take(key);
            waiting.putWeakly(key, line, true);
        }
    }

    @Nullable
    Line waitingBeside(@Nullable Object key) {
        return key == null ? null : waiting.find(key);
    }

    @Nullable
    Scope resume(Client client, Object subject) {
        Line line = waitingBeside(client.wrappersKey(subject));
        return carry(line != null ? line : waitingBeside(client.key(subject)));
    }

    @Nullable
    Scope start(Client client) {
        return handOvers.isInUseCase() ? carry(draw(client)) : null;
    }

    private @Nullable Scope carry(@Nullable Line line) {
        ExecutionSegment segment = line == null ? null : handOvers.live();
        if (line == null || segment == null) {
            return null;
        }
        Scope scope = new Scope(segment, segment.line);
        segment.line = new Carried(line);
        return scope;
    }

    /** Uses up the line that has come to this thread, if any has. */
    @Nullable
    Line takeCarried() {
        ExecutionSegment segment = handOvers.live();
        Carried carried = segment == null ? null : segment.line;
        if (carried == null) {
            return null;
        }
        Line line = carried.line;
        carried.line = null;
        return line;
    }

    /** For the draining thread. */
    void nextBatch() {
        for (int i = 0; i < STRIPES; i++) {
            builtCalls.set(i, 0);
        }
    }

    /** For the draining thread: drops the lines whose key has gone. */
    void sweep() {
        waiting.removeIf(line -> false);
        waiting.trim();
    }
}
