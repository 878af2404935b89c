package dev.sonde.record.agent;

import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.wire.ReturnBarrier;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives the samples of virtual threads back their callers. After a park, async-profiler sees only the frames that
 * HotSpot has copied back to the carrier, and the rest are in the stack at which the thread had parked.
 *
 * <p>Where threads park too often for the agent to note each stack, it notes a random part. A sample from any other
 * mount draws among the noted stacks of its use case that fit it best, each by the time that threads ran after it.
 */
final class VirtualStacks {
    private static final Frame CUT = new Frame(Method.ofNative("[truncated]"), 0, 0, FrameType.NATIVE);

    private static final Method START = new Method("java.lang.VirtualThread", "run", "(Ljava/lang/Runnable;)V");

    /** A stack's weight halves with each batch, so that the draw follows the load. */
    private static final double DECAY = 0.5;

    private record Stretch(long endNanos, ParkedStack stack) {}

    private record Place(String owner, String name, int line) {}

    private final IncludedCode code;
    private final Map<Long, ParkedStack> byId = new HashMap<>();
    private final Map<Frame, Frame> sharedFrames = new HashMap<>();
    private final Map<Long, Map<ParkedStack, Double>> nanosByUseCase = new HashMap<>();
    private final SplittableRandom random = new SplittableRandom(0);

    /** A parked stack has signatures only in included code. Others are learnt from samples, also for line 0. */
    private final Map<Place, Method> sampledMethods = new HashMap<>();

    private Map<Long, NavigableMap<Long, Stretch>> present = Map.of();
    private Map<Long, NavigableMap<Long, Stretch>> earlier = Map.of();
    private long earlierNanos = Long.MIN_VALUE;
    private long completed;
    private long leftCut;

    VirtualStacks(IncludedCode code) {
        this.code = code;
        // Every virtual thread starts here, though no sample need ever reach so far.
        sampledMethods.put(new Place(START.owner(), START.name(), 0), START);
    }

    /** {@code useCaseAt} tells by a thread and a time which use case it worked for, or 0. */
    void nextBatch(Wire.Batch batch, LongBinaryOperator useCaseAt) {
        batch.getParkedStacksMap().forEach((id, stack) -> byId.computeIfAbsent(id, absent -> parsed(stack)));
        for (Map<ParkedStack, Double> nanos : nanosByUseCase.values()) {
            nanos.replaceAll((stack, weight) -> weight * DECAY);
            nanos.values().removeIf(weight -> weight < 1);
        }
        nanosByUseCase.values().removeIf(Map::isEmpty);
        earlier = present;
        present = new HashMap<>();
        for (Wire.Spans stretches : batch.getResumptionsList()) {
            NavigableMap<Long, Stretch> ofCarrier = new TreeMap<>();
            present.put(stretches.getThread(), ofCarrier);
            for (int i = 0; i < stretches.getOwnersCount(); i++) {
                ParkedStack stack = byId.get(stretches.getOwners(i));
                long start = stretches.getStartNanos(i);
                long end = start + stretches.getDurationNanos(i);
                if (stack != null) {
                    ofCarrier.put(start, new Stretch(end, stack));
                    // A stretch that was open at the last batch has been weighed up to then.
                    double nanos = (double) Math.max(1, end - Math.max(start, earlierNanos));
                    nanosByUseCase
                            .computeIfAbsent(
                                    useCaseAt.applyAsLong(stretches.getThread(), start),
                                    absent -> new LinkedHashMap<>())
                            .merge(stack, nanos * stretches.getDepths(i), Double::sum);
                }
            }
        }
        earlierNanos = batch.getNowNanos();
    }

    private ParkedStack parsed(Wire.ThreadStack message) {
        List<Frame> frames = new ArrayList<>();
        code.stack(message).frames().forEach(frame -> frames.add(sharedFrames.computeIfAbsent(frame, same -> same)));
        if (!isOfVirtualThread(frames)) {
            frames.add(CUT);
        }
        return new ParkedStack(frames);
    }

    /** Whether the stack reaches down to the start of a virtual thread. */
    static boolean isOfVirtualThread(List<Frame> frames) {
        for (int i = frames.size() - 1; i >= 0; i--) {
            Method method = frames.get(i).method();
            if (method.name().equals(START.name()) && method.owner().equals(START.owner())) {
                return true;
            }
        }
        return false;
    }

    /** Learns the signatures in a sample's stack. */
    void notice(Stack stack) {
        if (!byId.isEmpty() && (isCut(stack) || isOfVirtualThread(stack.frames()))) {
            for (Frame frame : stack.frames()) {
                Method method = frame.method();
                if (sampledMethods.putIfAbsent(new Place(method.owner(), method.name(), frame.line()), method)
                        == null) {
                    sampledMethods.putIfAbsent(new Place(method.owner(), method.name(), 0), method);
                }
            }
        }
    }

    static boolean isCut(Stack stack) {
        List<Frame> frames = stack.frames();
        Method outermost =
                frames.isEmpty() ? CUT.method() : frames.get(frames.size() - 1).method();
        return outermost.owner().isEmpty() && ReturnBarrier.isNamed(outermost.name());
    }

    /** The parked stack with this id, or only the mark of a cut if the agent had no room for it. */
    Stack parked(long id) {
        ParkedStack stack = byId.get(id);
        return stack == null ? new Stack(List.of(CUT)) : joined(List.of(), stack, 0);
    }

    /** The stack of a sample that {@link #isCut}, with its callers, or with the mark of a cut if they are unknown. */
    Stack whole(Stack cut, long carrier, long timeNanos, long useCase) {
        List<Frame> seen = cut.frames().subList(0, cut.frames().size() - 1);
        List<Frame> comparable = ParkedStack.comparable(seen);
        if (comparable.isEmpty()) {
            // It is HotSpot's copying of frames, or the hook after the park. No code of the host lacks callers.
            return marked(seen);
        }
        ParkedStack stack = noted(present, carrier, timeNanos);
        stack = stack == null ? noted(earlier, carrier, timeNanos) : stack;
        stack = stack == null ? drawn(comparable, useCase) : stack;
        // A thread may park while it waits for its next request, and so outside the use case.
        stack = stack == null && useCase != 0 ? drawn(comparable, 0) : stack;
        ParkedStack.Joint joint = stack == null ? null : stack.joint(comparable);
        if (stack == null || joint == null || joint.score() == 0) {
            leftCut++;
            return marked(seen);
        }
        completed++;
        return joined(seen, stack, joint.callers());
    }

    private static @Nullable ParkedStack noted(
            Map<Long, NavigableMap<Long, Stretch>> stretches, long carrier, long timeNanos) {
        Map.Entry<Long, Stretch> before =
                stretches.getOrDefault(carrier, Collections.emptyNavigableMap()).floorEntry(timeNanos);
        return before != null && timeNanos <= before.getValue().endNanos ? before.getValue().stack : null;
    }

    private @Nullable ParkedStack drawn(List<Frame> comparable, long useCase) {
        ParkedStack drawn = null;
        int best = 1;
        double total = 0;
        for (Map.Entry<ParkedStack, Double> candidate :
                nanosByUseCase.getOrDefault(useCase, Map.of()).entrySet()) {
            int score = candidate.getKey().joint(comparable).score();
            if (score >= best) {
                total = candidate.getValue() + (score == best ? total : 0);
                best = score;
                drawn = random.nextDouble(total) < candidate.getValue() ? candidate.getKey() : drawn;
            }
        }
        return drawn;
    }

    private Stack joined(List<Frame> seen, ParkedStack stack, int callers) {
        List<Frame> frames = new ArrayList<>(seen);
        stack.frames.subList(callers, stack.frames.size()).forEach(frame -> frames.add(withSignature(frame)));
        return new Stack(frames);
    }

    private Frame withSignature(Frame frame) {
        Method method = frame.method();
        if (!method.signature().isEmpty()) {
            return frame;
        }
        Method sampled = sampledMethods.getOrDefault(
                new Place(method.owner(), method.name(), frame.line()),
                sampledMethods.getOrDefault(new Place(method.owner(), method.name(), 0), method));
        return new Frame(sampled, frame.line(), frame.bci(), frame.type());
    }

    private static Stack marked(List<Frame> seen) {
        List<Frame> frames = new ArrayList<>(seen);
        frames.add(CUT);
        return new Stack(frames);
    }

    /** Says so if more than a twentieth of the cut samples stayed cut, and too many to be a thread's first few. */
    List<String> warnings() {
        return leftCut < 10 || 20 * leftCut <= leftCut + completed
                ? List.of()
                : List.of(leftCut + " samples of virtual threads lack their callers, and start at [truncated], since"
                        + " the agent has no stack of the park before them.");
    }
}
