package dev.sonde.profile.summary;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import dev.sonde.common.json.WholeNumbers;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Location;
import dev.sonde.profile.Method;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * What one method costs, in the event's unit.
 *
 * @param own the stacks that it is blamed for
 * @param self where it is the innermost frame
 * @param inclusive where it is anywhere on the stack, however often
 * @param calls null unless they were counted
 */
@JsonPropertyOrder({"method", "signature", "own", "self", "inclusive", "calls", "leaf", "applicationLine"})
public record MethodCost(
        Method method,
        Own own,
        @JsonSerialize(converter = WholeNumbers.class) double self,
        @JsonSerialize(converter = WholeNumbers.class) double inclusive,
        @JsonIgnore long selfSamples,
        @JsonIgnore long inclusiveSamples,
        @Nullable Long calls) {
    @JsonProperty("method")
    String name() {
        return method.qualifiedName();
    }

    @JsonProperty
    String signature() {
        return method.signature();
    }

    @JsonProperty("own")
    @JsonSerialize(converter = WholeNumbers.class)
    double ownCost() {
        return own.cost;
    }

    @JsonProperty
    @Nullable
    String leaf() {
        return own.leaf == null || own.leaf.equals(method) ? null : own.leaf.qualifiedName();
    }

    @JsonProperty
    @Nullable
    Location applicationLine() {
        return own.applicationLine;
    }

    /**
     * The cost after blame has moved up.
     *
     * @param leaf the innermost frame of most of it; null if there is none, as {@code applicationLine} may be
     * @param claim how readily the method takes blame. Unless that is strong, no application or library code was on these stacks
     */
    public record Own(
            double cost, @Nullable Method leaf, @Nullable Location applicationLine, CodeScope.Claim claim) {}

    /** Largest first. */
    public enum Order implements Comparator<MethodCost> {
        OWN,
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
                case OWN -> Double.compare(b.own.cost, a.own.cost);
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
