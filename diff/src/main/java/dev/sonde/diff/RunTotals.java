package dev.sonde.diff;

import dev.sonde.profile.Event;
import dev.sonde.profile.Method;
import dev.sonde.profile.Outcall;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The sums over a run, or over one block of its time. */
final class RunTotals {
    record Key(Event event, String useCase, Stack stack) {}

    record Callee(String useCase, String method) {}

    /** @param squares the sum of each observation's squared value, from which the sampling error follows */
    record Weight(double count, double value, double squares) {
        Weight plus(Weight other) {
            return new Weight(count + other.count, value + other.value, squares + other.squares);
        }
    }

    final Map<Key, Weight> stacks = new LinkedHashMap<>();
    final Map<String, Double> operations = new HashMap<>();
    final Map<Callee, Double> calls = new HashMap<>();

    /** The CPU time of the garbage collector's threads by the kernel's clock, and whether that was read at all. */
    double collectorNanos;

    boolean collectorMetered;

    final Map<String, Distribution> latencies = new HashMap<>();

    /** By use case. They are among the stacks as well. */
    final Map<String, Map<Outcall, Weight>> outcalls = new HashMap<>();

    boolean hasWork() {
        return !(stacks.isEmpty() && operations.isEmpty() && calls.isEmpty());
    }

    Distribution latenciesOf(String useCase) {
        return latencies.computeIfAbsent(useCase, absent -> new Distribution());
    }

    void add(Key key, Weight weight) {
        stacks.merge(key, weight, Weight::plus);
        if (key.event.isOutcall()) {
            outcalls.computeIfAbsent(key.useCase, absent -> new LinkedHashMap<>())
                    .merge(Outcall.of(key.event, key.stack), weight, Weight::plus);
        }
    }

    void add(Sample sample, double fraction) {
        double count = Math.max(1, sample.count()) * fraction;
        double value = sample.value() * fraction;
        add(new Key(sample.event(), sample.useCase(), sample.stack()), new Weight(count, value, value * value / count));
    }

    void addCalls(String useCase, Method method, double count) {
        calls.merge(new Callee(useCase, method.qualifiedName()), count, Double::sum);
    }

    RunTotals addAll(RunTotals other) {
        other.stacks.forEach(this::add);
        collectorNanos += other.collectorNanos;
        collectorMetered |= other.collectorMetered;
        other.latencies.forEach((useCase, nanos) -> latenciesOf(useCase).addAll(nanos));
        other.operations.forEach((useCase, count) -> operations.merge(useCase, count, Double::sum));
        other.calls.forEach((callee, count) -> calls.merge(callee, count, Double::sum));
        return this;
    }
}
