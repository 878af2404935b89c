package dev.sonde.diff;

import dev.sonde.profile.Event;
import dev.sonde.profile.Method;
import dev.sonde.profile.Outcall;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.Statuses;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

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
    final Map<String, Statuses> statuses = new HashMap<>();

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

    Stream<String> useCases() {
        return Stream.concat(stacks.keySet().stream().map(Key::useCase), operations.keySet().stream())
                .filter(name -> !name.isEmpty())
                .distinct();
    }

    RunTotals addAll(RunTotals other) {
        return addAll(other, UnaryOperator.identity());
    }

    /** Adds them under other names of use cases. Outside use cases there are no executions. */
    RunTotals addAll(RunTotals other, UnaryOperator<String> name) {
        other.stacks.forEach((key, weight) -> add(new Key(key.event, name.apply(key.useCase), key.stack), weight));
        collectorNanos += other.collectorNanos;
        collectorMetered |= other.collectorMetered;
        other.latencies.forEach(
                (useCase, nanos) -> latenciesOf(name.apply(useCase)).addAll(nanos));
        other.statuses.forEach((useCase, counts) -> statuses.merge(name.apply(useCase), counts, Statuses::plus));
        other.operations.forEach((useCase, count) -> operations.merge(name.apply(useCase), count, Double::sum));
        other.calls.forEach((callee, count) ->
                calls.merge(new Callee(name.apply(callee.useCase), callee.method), count, Double::sum));
        Stream.of(latencies, statuses, operations).forEach(byUseCase -> byUseCase.remove(""));
        return this;
    }
}
