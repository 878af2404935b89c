package dev.sonde.search.contrast;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.RequestTrace;
import dev.sonde.wire.CodeOrigin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Charges one trace's stacks to methods. A stack goes to the method that its {@link CodeScope} blames. If
 * that method is cheap and costs only by being called very often, the stack goes as well to its <em>driver</em>: the
 * caller whose loop or recursion multiplies the calls most. A quadratic loop over many small helpers has no time of its own.
 */
public final class TraceCharges {
    /** A call is cheap if this many of them fit in the fitness's resolution: 0.1 ms, or 13 KB. */
    private static final int CHEAP_CALLS = 20;

    private static final double LEAST_MULTIPLIER = 8;

    /** Lower, since a recursion applies it at every level. */
    private static final double LEAST_FAN_OUT = 2;

    /** A stack's cost, with the indexes of the frames that bear it; {@code driver} is -1 if there is none. */
    record Charge(Stack stack, double cost, int own, int driver) {
        Method method(int index) {
            return stack.frames().get(index).method();
        }
    }

    private final CodeScope scope;
    private final Map<Method, Double> calls;
    private final Map<Method, Double> work;
    private final Map<Method, Double> ownCosts;
    private final List<Charge> charges = new ArrayList<>();

    public TraceCharges(RequestTrace trace, Fitness fitness, CodeScope scope) {
        this.scope = scope;
        List<Charge> own = own(trace, fitness, scope);
        ownCosts = byMethod(own);

        calls = own.isEmpty() ? Map.of() : trace.counts().callsByMethod();
        work = own.isEmpty() ? Map.of() : trace.counts().workByMethod();
        for (Charge charge : own) {
            Method method = charge.method(charge.own);
            double perCall = ownCosts.getOrDefault(method, 0.0) / calls.getOrDefault(method, 1.0);
            int driver = perCall * CHEAP_CALLS < fitness.resolution() ? driver(charge.stack) : -1;
            charges.add(new Charge(charge.stack, charge.cost, charge.own, driver));
        }
    }

    /** Each stack counts once, for the method that it is blamed on. */
    public static Map<Method, Double> ownCosts(RequestTrace trace, Fitness fitness, CodeScope scope) {
        return byMethod(own(trace, fitness, scope));
    }

    private static List<Charge> own(RequestTrace trace, Fitness fitness, CodeScope scope) {
        List<Charge> own = new ArrayList<>();
        trace.stacks(fitness.event())
                .forEach((stack, cost) -> scope.blamedAndCallers(stack)
                        .findFirst()
                        .ifPresent(index -> own.add(new Charge(stack, cost, index, -1))));
        return own;
    }

    private static Map<Method, Double> byMethod(List<Charge> charges) {
        Map<Method, Double> costs = new HashMap<>();
        charges.forEach(charge -> costs.merge(charge.method(charge.own), charge.cost, Double::sum));
        return costs;
    }

    private int driver(Stack stack) {
        List<Frame> frames = stack.frames();
        int[] counted = scope.blamedAndCallers(stack)
                .filter(index -> calls.getOrDefault(frames.get(index).method(), 0.0) > 0)
                .toArray();
        Set<Method> seen = new HashSet<>();
        int driver = -1;
        double greatest = LEAST_MULTIPLIER;
        // A helper's count includes its other callers, so no more calls came this way than the least count so far.
        double beneath = Double.POSITIVE_INFINITY;
        for (int i = 1; i < counted.length; i++) {
            Method callee = frames.get(counted[i - 1]).method();
            Method caller = frames.get(counted[i]).method();
            beneath = Math.min(beneath, calls.getOrDefault(callee, 0.0));
            boolean recurs = !seen.add(callee);
            if (driver < 0 && recurs && beneath > LEAST_MULTIPLIER * work.getOrDefault(caller, 0.0)) {
                // No loop of the caller explains these calls, so the recursion that it entered made them.
                return callee.equals(frames.get(counted[0]).method()) ? -1 : fanOut(frames, Arrays.copyOf(counted, i));
            }
            // A loop takes a branch for each turn, unless the JDK or a framework runs it, as for a stream or the rows
            // of a query.
            double turns = mayLoopUncounted(frames.subList(counted[i - 1] + 1, counted[i]))
                    ? beneath
                    : Math.min(beneath, work.getOrDefault(caller, 0.0));
            double multiplier = turns / calls.getOrDefault(caller, 1.0);
            if (multiplier > greatest) {
                greatest = multiplier;
                driver = counted[i];
            }
        }
        return driver;
    }

    /** In the recursion that ends these frames, the loop that multiplies the calls most; its entry if it has no loop. */
    private int fanOut(List<Frame> frames, int[] counted) {
        int driver = counted[counted.length - 1];
        Method entry = frames.get(driver).method();
        double greatest = LEAST_FAN_OUT;
        List<Method> methods = Arrays.stream(counted)
                .mapToObj(index -> frames.get(index).method())
                .toList();
        int innermost = methods.indexOf(entry) == counted.length - 1 ? 0 : methods.indexOf(entry);
        Map<Method, Set<Method>> callers = new HashMap<>();
        for (int i = innermost + 1; i < methods.size(); i++) {
            callers.computeIfAbsent(methods.get(i - 1), absent -> new HashSet<>())
                    .add(methods.get(i));
        }
        for (int i = counted.length - 1; i > innermost; i--) {
            Method caller = methods.get(i);
            Method callee = methods.get(i - 1);
            // The callee's other callers in the recursion are taken to call it once each.
            double elsewhere = callers.getOrDefault(callee, Set.of()).stream()
                    .filter(other -> !other.equals(caller))
                    .mapToDouble(other -> calls.getOrDefault(other, 0.0))
                    .sum();
            double multiplier = Math.min(calls.getOrDefault(callee, 0.0) - elsewhere, work.getOrDefault(caller, 0.0))
                    / calls.getOrDefault(caller, 1.0);
            if (multiplier > greatest) {
                greatest = multiplier;
                driver = counted[i];
            }
        }
        return driver;
    }

    private boolean mayLoopUncounted(List<Frame> between) {
        return between.stream()
                .map(Frame::method)
                .anyMatch(method ->
                        method.owner().startsWith("java.util.") || scope.origin(method) == CodeOrigin.FRAMEWORK);
    }

    /** Own cost and driven cost together. */
    public Map<Method, Double> costs() {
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
