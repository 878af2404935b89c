package dev.sonde.diff;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cause of a change. Costs are fractions of the use case's cost before or, outside use cases, of the profile's.
 *
 * @param method the qualified name of the method where the change starts; the use case's if it has no such method
 * @param useCase empty outside use cases
 * @param low with {@code high}, the 95% interval of {@code change}
 * @param before the cost of the stacks that changed; {@code before + change} is their cost after
 * @param impact the change as a fraction of the whole profile's cost before, by which findings are ranked
 * @param caller the caller through which most of the change comes, or empty
 * @param through the callees that changed with it, and are counted in {@code change}
 * @param calls null where calls were not counted
 * @param line 0 if unknown, as {@code file} is empty
 * @param timing null unless the change is in a statement, an outbound call or the latency; costs are then fractions of the latency before
 */
public record DiffFinding(
        String method,
        String useCase,
        double change,
        double low,
        double high,
        double pValue,
        double before,
        double impact,
        Place place,
        String caller,
        List<String> through,
        long samplesBefore,
        long samplesAfter,
        @Nullable CallChange calls,
        String file,
        int line,
        @Nullable Timing timing) {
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
    public boolean isCounted() {
        return timing != null && timing.countChanged();
    }

    DiffFinding withImpact(double other) {
        return new DiffFinding(
                method,
                useCase,
                change,
                low,
                high,
                pValue,
                before,
                other,
                place,
                caller,
                through,
                samplesBefore,
                samplesAfter,
                calls,
                file,
                line,
                timing);
    }
    /** The same at a place in the source, and with the ratio of its calls unless that is NaN. */
    public DiffFinding at(String sourceFile, int sourceLine, double callRatio) {
        return new DiffFinding(
                method,
                useCase,
                change,
                low,
                high,
                pValue,
                before,
                impact,
                place,
                caller,
                through,
                samplesBefore,
                samplesAfter,
                callRatio > 0 && Double.isFinite(callRatio)
                        ? CallChange.of(callRatio, (before + change) / before)
                        : calls,
                sourceFile,
                sourceLine,
                timing);
    }

    /** Where in the method the cost changed. */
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
    public enum Reason {
        CALL_COUNT,
        COST_PER_CALL,
        BOTH
    }

    /** The ratio is of calls after to calls before, for the same work. */
    public record CallChange(Reason reason, double ratio) {
        static CallChange of(double callRatio, double costRatio) {
            double explained = Math.log(callRatio) / Math.log(costRatio);
            return new CallChange(
                    explained >= 0.7 ? Reason.CALL_COUNT : explained > 0.3 ? Reason.BOTH : Reason.COST_PER_CALL,
                    callRatio);
        }
    }
}
