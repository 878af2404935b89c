package dev.sonde.fleet.query;

import dev.sonde.fleet.store.SummedTables;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.profile.scope.JvmThread;
import dev.sonde.profile.scope.OwnCost;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** What each method costs a fleet after blame has moved up. */
final class OwnCosts {
    final Map<JvmThread, Double> jvmThreads = new EnumMap<>(JvmThread.class);

    private final CodeScope scope;
    private final Map<Method, OwnCost> byMethod = new HashMap<>();
    private final Map<Method, double[]> byReplicate = new HashMap<>();
    private final double[] whole = new double[SummedTables.REPLICATES];

    OwnCosts(SegmentQueries queries, Event event) {
        scope = queries.codeScope();
        StoredStacks.eachWithCosts(queries, event, this::add);
    }

    private void add(Stack stack, double[] costs) {
        double cost = addTo(whole, costs);
        JvmThread.of(stack)
                .ifPresentOrElse(
                        thread -> jvmThreads.merge(thread, cost, Double::sum),
                        () -> scope.blamedOrLeaf(stack).ifPresent(frame -> {
                            byMethod.computeIfAbsent(frame.method(), absent -> new OwnCost())
                                    .add(stack, cost, scope);
                            addTo(
                                    byReplicate.computeIfAbsent(frame.method(), absent -> new double[whole.length]),
                                    costs);
                        }));
    }

    /** Returns how much it added. */
    private static double addTo(double[] sums, double[] costs) {
        double added = 0;
        for (int i = 0; i < sums.length; i++) {
            sums[i] += costs[i];
            added += costs[i];
        }
        return added;
    }

    OwnCost of(Method method) {
        return byMethod.getOrDefault(method, new OwnCost());
    }

    /** The method's own cost, with an interval from the variation of its share between replicates. */
    FleetEstimate estimate(Method method) {
        double[] own = byReplicate.get(method);
        if (own == null) {
            return new FleetEstimate(0, null, null);
        }
        double x = 0;
        double yy = 0;
        double xy = 0;
        double xx = 0;
        for (int i = 0; i < whole.length; i++) {
            x += whole[i];
            yy += own[i] * own[i];
            xy += whole[i] * own[i];
            xx += whole[i] * whole[i];
        }
        return FleetEstimate.ofRatio(of(method).total(), x, yy, xy, xx)
                .atMost(1)
                .times(x);
    }
}
