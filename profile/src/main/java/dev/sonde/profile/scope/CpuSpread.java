package dev.sonde.profile.scope;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells whether work is flat: mostly CPU time, of which no method answers for much. Only then are patterns worth mining. */
public final class CpuSpread {
    /** A method with more is worth changing by itself. */
    private static final double MOST_IN_ONE_METHOD = 0.2;

    /** With so many, a method that has a third of the time is not missed by chance. */
    private static final int LEAST_SAMPLES = 100;

    private final Map<Method, Double> byMethod = new HashMap<>();
    private final Map<String, Double> byBlamedClass = new HashMap<>();
    private double running;
    private double waiting;
    private long samples;

    public void running(Stack stack, long count, double nanos, CodeScope scope) {
        int index = scope.answeringIndex(stack);
        if (index >= 0) {
            samples += count;
            running += nanos;
            byMethod.merge(stack.frames().get(index).method(), nanos, Double::sum);
            scope.blamed(stack)
                    .ifPresent(frame -> byBlamedClass.merge(frame.method().owner(), nanos, Double::sum));
        }
    }

    /** Time in which work was held up. */
    public void waiting(double nanos) {
        waiting += nanos;
    }

    public boolean isFlat() {
        return samples >= LEAST_SAMPLES && looksFlat();
    }

    /** The same, however few samples there are. */
    public boolean looksFlat() {
        return running >= waiting && byMethod.values().stream().allMatch(nanos -> nanos < MOST_IN_ONE_METHOD * running);
    }

    /** The classes that are blamed for the CPU time, the costliest first. */
    public List<String> classes(int most) {
        return byBlamedClass.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(most)
                .map(Map.Entry::getKey)
                .toList();
    }
}
