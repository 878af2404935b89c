package dev.sonde.record;

import dev.sonde.profile.Event;
import dev.sonde.profile.Outcall;
import dev.sonde.profile.Repeats;
import dev.sonde.wire.Wire;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** Adds up what the agent found in the executions that it examined. */
final class RepeatsConverter {
    private record Key(String useCase, Outcall callee) {}

    private RepeatsConverter() {}

    static List<Repeats> of(Wire.Batch batch, LongFunction<String> useCaseOf, long fromNanos, long untilNanos) {
        Map<Key, Repeats.Counts> sums = new LinkedHashMap<>();
        for (Wire.Examined one : batch.getExaminedList()) {
            Outcall callee = new Outcall(one.getHttp() ? Event.HTTP : Event.SQL, one.getText(), null);
            sums.merge(new Key(useCaseOf.apply(one.getOwner()), callee), countsOf(one), Repeats.Counts::plus);
        }
        return sums.entrySet().stream()
                .map(sum ->
                        new Repeats(sum.getKey().useCase, sum.getKey().callee, fromNanos, untilNanos, sum.getValue()))
                .toList();
    }

    private static Repeats.Counts countsOf(Wire.Examined one) {
        return one.getCalls() >= Repeats.LEAST_IN_A_LOOP && !one.getScattered()
                ? new Repeats.Counts(one.getCalls(), 1, one.getCalls(), one.getCompared(), one.getDuplicates())
                : new Repeats.Counts(one.getCalls(), 0, 0, 0, 0);
    }
}
