package dev.sonde.profile.summary;

import dev.sonde.profile.Method;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * What one method costs, in the event's unit.
 *
 * @param self where it is the innermost frame
 * @param inclusive where it is anywhere on the stack, however often
 * @param calls null unless they were counted
 */
public record MethodCost(
        Method method,
        double self,
        double inclusive,
        long selfSamples,
        long inclusiveSamples,
        @Nullable Long calls) {
    /** Largest first. */
    public enum Order implements Comparator<MethodCost> {
        SELF,
        INCLUSIVE,
        CALLS;

        private static final Comparator<MethodCost> TIES = Comparator.comparingDouble(MethodCost::self)
                .thenComparingDouble(MethodCost::inclusive)
                .thenComparingLong(MethodCost::callsOrZero)
                .reversed()
                .thenComparing(MethodCost::method);

        @Override
        public int compare(MethodCost a, MethodCost b) {
            int order = switch (this) {
                case SELF -> Double.compare(b.self, a.self);
                case INCLUSIVE -> Double.compare(b.inclusive, a.inclusive);
                case CALLS -> Long.compare(b.callsOrZero(), a.callsOrZero());
            };
            return order != 0 ? order : TIES.compare(a, b);
        }
    }

    private long callsOrZero() {
        return calls == null ? 0 : calls;
    }
}
