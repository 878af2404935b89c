package dev.sonde.search.contrast;

import dev.sonde.core.agent.Code;
import dev.sonde.core.profile.Frame;
import dev.sonde.core.profile.Method;
import dev.sonde.core.profile.Stack;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Charges one trace's stacks to methods. A stack goes to its innermost included method, which the user can change. If
 * that method is cheap and costs only by being called very often, the stack goes as well to its <em>driver</em>: the
 * caller whose loop multiplies the calls most. A quadratic loop over many small helpers has no time of its own.
 */
public final class Blame {
    /** A call is cheap if this many of them fit in the fitness's resolution: 0.1 ms, or 13 KB. */
    private static final int CHEAP_CALLS = 20;

    private static final double LEAST_MULTIPLIER = 8;

    /** A stack's cost, with the indexes of the frames that bear it; {@code driver} is -1 if there is none. */
    record Charge(Stack stack, double cost, int own, int driver) {
        Method method(int index) {
            return stack.frames().get(index).method();
        }
    }

    private final Code code;
    private final Map<Method, Double> ownCosts = new HashMap<>();
    private final List<Charge> charges = new ArrayList<>();

    public Blame(Trace trace, Fitness fitness, Code code) {
        this.code = code;
        List<Charge> own = new ArrayList<>();
        trace.stacks(fitness.event())
                .forEach((stack, cost) ->
                        included(stack).findFirst().ifPresent(index -> own.add(new Charge(stack, cost, index, -1))));
        own.forEach(charge -> ownCosts.merge(charge.method(charge.own), charge.cost, Double::sum));

        Map<Method, Double> calls = own.isEmpty() ? Map.of() : trace.counts().callsByMethod();
        for (Charge charge : own) {
            Method method = charge.method(charge.own);
            double perCall = ownCosts.getOrDefault(method, 0.0) / calls.getOrDefault(method, 1.0);
            int driver = perCall * CHEAP_CALLS < fitness.resolution() ? driver(charge.stack, calls) : -1;
            charges.add(new Charge(charge.stack, charge.cost, charge.own, driver));
        }
    }

    private IntStream included(Stack stack) {
        List<Frame> frames = stack.frames();
        return IntStream.range(0, frames.size())
                .filter(index -> code.includes(frames.get(index).method()));
    }

    private int driver(Stack stack, Map<Method, Double> calls) {
        List<Frame> frames = stack.frames();
        int[] counted = included(stack)
                .filter(index -> calls.getOrDefault(frames.get(index).method(), 0.0) > 0)
                .toArray();
        Map<Method, Integer> appearances = new HashMap<>();
        for (int index : counted) {
            appearances.merge(frames.get(index).method(), 1, Integer::sum);
        }
        int driver = -1;
        double greatest = LEAST_MULTIPLIER;
        // A helper's count includes its other callers, so no more calls came this way than the least count so far.
        double beneath = Double.POSITIVE_INFINITY;
        for (int i = 1; i < counted.length; i++) {
            Method callee = frames.get(counted[i - 1]).method();
            Method caller = frames.get(counted[i]).method();
            beneath = Math.min(beneath, calls.getOrDefault(callee, 0.0));
            double multiplier = beneath / calls.getOrDefault(caller, 1.0);
            // The caller that enters a recursion makes one call; the rest come from inside.
            boolean entersRecursion = appearances.getOrDefault(callee, 0) > appearances.getOrDefault(caller, 0);
            if (multiplier > greatest && !entersRecursion) {
                greatest = multiplier;
                driver = counted[i];
            }
        }
        return driver;
    }

    /** Each stack counts once, for its innermost included method. */
    public Map<Method, Double> ownCosts() {
        return ownCosts;
    }

    /** Own cost and driven cost together. */
    Map<Method, Double> costs() {
        Map<Method, Double> costs = new HashMap<>(ownCosts);
        for (Charge charge : charges) {
            if (charge.driver >= 0) {
                costs.merge(charge.method(charge.driver), charge.cost, Double::sum);
            }
        }
        return costs;
    }

    List<Charge> charges() {
        return charges;
    }
}
