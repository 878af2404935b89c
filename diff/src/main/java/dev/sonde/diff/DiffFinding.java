package dev.sonde.diff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import dev.sonde.profile.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cause of a change. Costs are fractions of the use case's cost before or, outside use cases, of the profile's.
 *
 * @param method the qualified name of the method where the change starts; the use case's if it has no such method
 * @param useCase empty outside use cases
 * @param calls null where calls were not counted
 * @param timing null unless the change is in a statement, an outbound call or the latency; costs are then fractions of the latency before
 */
public record DiffFinding(
        String method,
        String useCase,
        @JsonUnwrapped Size size,
        @JsonUnwrapped Origin origin,
        long samplesBefore,
        long samplesAfter,
        @JsonUnwrapped @Nullable CallChange calls,
        @JsonUnwrapped Source source,
        @Nullable Timing timing) {

    public DiffFinding {
        // JSON without the fields of a change in calls is read as one whose ratio is 0.
        calls = calls == null || calls.ratio == 0 ? null : calls;
    }

    /**
     * How large a change is, and how sure.
     *
     * @param low with {@code high}, the 95% interval of {@code change}
     * @param before the cost of the stacks that changed; {@code before + change} is their cost after
     * @param impact the change as a fraction of the whole profile's cost before, by which findings are ranked
     */
    public record Size(double change, double low, double high, double p, double before, double impact) {}

    /**
     * Where a change comes from.
     *
     * @param caller the caller through which most of the change comes, or empty
     * @param through the callees that changed with the method, and are counted in the change
     */
    public record Origin(@JsonProperty(required = true) Place place, String caller, List<String> through) {
        public static Origin of(Place place) {
            return new Origin(place, "", List.of());
        }
    }

    /**
     * A place in the source. The file is empty, and the line 0, where it is unknown.
     *
     * @param applicationLine the application's nearest line on the stacks that changed
     */
    public record Source(
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String file,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) int line,
            @Nullable Location applicationLine) {
        public static final Source UNKNOWN = new Source("", 0, null);

        public Source {
            file = requireNonNullElse(file, "");
        }
    }

    public double change() {
        return size.change;
    }

    public Place place() {
        return origin.place;
    }

    /**
     * What was timed exactly, for one execution of the use case.
     *
     * @param what a statement or route, or {@code mean}, {@code p95} or {@code p99}
     * @param callsBefore null for a latency, as is {@code callsAfter}
     */
    public record Timing(
            String what,
            double millisBefore,
            double millisAfter,
            @Nullable Double callsBefore,
            @Nullable Double callsAfter) {
        /** The same ratio as makes a statement's time worth reporting. */
        private static final double LEAST_RATIO = 1.5;

        /** Whether the number of calls changed by half or more, and by one an execution, less rounding. */
        public boolean countChanged() {
            return callsBefore != null
                    && callsAfter != null
                    && Math.abs(callsAfter - callsBefore) >= 0.95
                    && Math.max(callsBefore, callsAfter) >= LEAST_RATIO * Math.min(callsBefore, callsAfter)
                    && (callsAfter - callsBefore) * (millisAfter - millisBefore) > 0;
        }
    }

    /** Whether it is a statement or an outbound call that is made more or less often, which no machine explains. */
    @JsonIgnore
    public boolean isCounted() {
        return timing != null && timing.countChanged();
    }

    DiffFinding withImpact(double impact) {
        Size ranked = new Size(size.change, size.low, size.high, size.p, size.before, impact);
        return new DiffFinding(method, useCase, ranked, origin, samplesBefore, samplesAfter, calls, source, timing);
    }

    /** The same at a place in the source, and with the ratio of its calls unless that is NaN. */
    public DiffFinding at(Source place, double callRatio) {
        CallChange counted = callRatio > 0 && Double.isFinite(callRatio)
                ? CallChange.of(callRatio, (size.before + size.change) / size.before)
                : calls;
        return new DiffFinding(method, useCase, size, origin, samplesBefore, samplesAfter, counted, place, timing);
    }

    /** Where in the method the cost changed. */
    @EnumNaming(EnumNamingStrategies.KebabCaseStrategy.class)
    public enum Place {
        /** In its own code, or in excluded code that it calls. */
        SELF,
        /** In the method with its callees. */
        CALLEES,
        /** The method has samples on one side only. */
        ONE_SIDE,
        /** The method has samples on one side only, and is netted against the code that it replaced, or that replaced it. */
        REPLACED,
        /** Alike in all of the use case that no other finding covers. */
        EVERYWHERE,
        /** In a statement that it runs. */
        SQL,
        /** In a call that it makes to another server. */
        HTTP,
        /** In the latency of the use case, for which no method is named. */
        LATENCY,
        /** In the bytes that the use case allocates, of which costs are then fractions. The method's grew most. */
        ALLOC,
        /** In the CPU time of the garbage collector, for the same work. */
        GC;

        /** Whether it is a part of the use case's samples, so that such findings add up. */
        public boolean isInMethods() {
            return switch (this) {
                case SELF, CALLEES, ONE_SIDE, REPLACED, EVERYWHERE -> true;
                case SQL, HTTP, LATENCY, ALLOC, GC -> false;
            };
        }
    }

    /** Which of a method's two factors explains its change. */
    @EnumNaming(EnumNamingStrategies.KebabCaseStrategy.class)
    public enum Reason {
        CALL_COUNT,
        COST_PER_CALL,
        BOTH
    }

    /** The ratio is of calls after to calls before, for the same work. */
    public record CallChange(
            Reason reason, @JsonProperty("callRatio") double ratio) {
        static CallChange of(double callRatio, double costRatio) {
            double explained = Math.log(callRatio) / Math.log(costRatio);
            return new CallChange(
                    explained >= 0.7 ? Reason.CALL_COUNT : explained > 0.3 ? Reason.BOTH : Reason.COST_PER_CALL,
                    callRatio);
        }
    }
}
