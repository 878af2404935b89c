package dev.sonde.record.agent;

import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.util.List;
import java.util.Set;

/** The whole stack of a virtual thread at a park, in which a cut sample of the time after it finds its callers. */
final class ParkedStack {
    /** The JDK's methods that a sample shows and a {@code Throwable} does not, beside lambdas and method handles. */
    private static final Set<String> HIDDEN =
            Set.of("runWith", "yieldContinuation", "yield", "yield0", "doYield", "invokeImpl");

    /**
     * Where a cut sample joins this stack.
     *
     * @param callers the index of the first frame that the sample lacks
     * @param score how much of the sample agrees with this stack; 0 if it does not join it
     */
    record Joint(int callers, int score) {}

    final List<Frame> frames;

    ParkedStack(List<Frame> frames) {
        this.frames = frames;
    }

    /** The frames of a sample that a parked stack can have as well. */
    static List<Frame> comparable(List<Frame> sample) {
        // The agent's hook, with all that it calls, is on no parked stack.
        return ProbeFrames.cutFrom(new Stack(sample)).frames().stream()
                .filter(frame -> !isHidden(frame.method()))
                .toList();
    }

    private static boolean isHidden(Method method) {
        String owner = method.owner();
        return owner.isEmpty()
                || owner.contains("$$Lambda")
                || owner.startsWith("java.lang.invoke.")
                || (HIDDEN.contains(method.name())
                        && (owner.startsWith("java.lang.") || owner.startsWith("jdk.internal.")));
    }

    /**
     * The sample's outermost frame was on this stack at the park, though it may since have moved on to another line. If
     * its method is here more than once, the frames within it decide, and then the innermost place.
     */
    Joint joint(List<Frame> comparable) {
        Joint best = new Joint(0, 0);
        for (int at = 0; at < frames.size(); at++) {
            int score = score(comparable, at);
            if (score > best.score) {
                best = new Joint(at + 1, score);
            }
        }
        return best;
    }

    private int score(List<Frame> sample, int outermost) {
        int score = 0;
        for (int at = outermost, i = sample.size() - 1; at >= 0 && i >= 0; at--, i--) {
            Frame parked = frames.get(at);
            Frame sampled = sample.get(i);
            if (!parked.method().name().equals(sampled.method().name())
                    || !parked.method().owner().equals(sampled.method().owner())) {
                break;
            }
            if (parked.line() != sampled.line()) {
                return score + 1;
            }
            score += 2;
        }
        return score;
    }
}
