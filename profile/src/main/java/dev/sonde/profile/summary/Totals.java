package dev.sonde.profile.summary;

import dev.sonde.profile.Calls;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Stack;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Builds a {@link Summary}. It adds up every event, because the default one is known only after reading. */
public final class Totals implements ProfileSink {
    private static final int LATENCY_DIGITS = 3;

    private final Map<Event, OfEvent> byEvent = new HashMap<>();
    private final Map<Method, Long> calls = new HashMap<>();
    private final Map<String, Histogram> latencies = new HashMap<>();
    private final Map<String, Long> counters = new TreeMap<>();
    private final Map<String, Long> happenings = new TreeMap<>();

    private final Breakdown breakdown = new Breakdown();
    private boolean useCasesAreWhole = true;

    private static final class OfEvent {
        final Weight total = new Weight();
        final Map<String, Weight> useCases = new HashMap<>();
        final WeightsByKey<Method> methods = new WeightsByKey<>();
        final StackBatch batch = new StackBatch(this::add);

        private void add(Stack stack, Weight weight) {
            methods.nextStack();
            List<Frame> frames = stack.frames();
            for (int i = 0; i < frames.size(); i++) {
                methods.add(frames.get(i).method(), i == 0, weight);
            }
        }
    }

    @Override
    public void sample(Sample sample) {
        OfEvent sums = byEvent.computeIfAbsent(sample.event(), event -> new OfEvent());
        sums.total.add(sample.count(), sample.value());
        sums.batch.add(sample);
        breakdown.sample(sample);
        if (!sample.useCase().isEmpty()) {
            sums.useCases
                    .computeIfAbsent(sample.useCase(), name -> new Weight())
                    .add(sample.count(), sample.value());
        }
    }

    @Override
    public void operations(Operations operations) {
        if (operations.count() > 0) {
            latencies
                    .computeIfAbsent(operations.useCase(), name -> new Histogram(LATENCY_DIGITS))
                    .add(operations.latencyNanos());
            breakdown.operations(operations);
        }
    }

    @Override
    public void spending(Spending spending) {
        breakdown.spending(spending);
    }

    public Breakdown breakdown() {
        return breakdown;
    }

    @Override
    public void calls(Calls counted) {
        calls.merge(counted.method(), counted.count(), Long::sum);
    }

    /** Call it once the profile has been read. */
    public void dropIncomplete(ProfileInfo info) {
        if (info.lostCounts()) {
            calls.clear();
        }
        if (info.lostSpans()) {
            useCasesAreWhole = false;
            breakdown.dropSpending();
        }
    }

    @Override
    public void mark(Mark mark) {
        if (mark instanceof Mark.Count count) {
            counters.merge(count.name(), count.amount(), Long::sum);
        } else {
            happenings.merge(mark.name(), 1L, Long::sum);
        }
    }

    public Summary summary(Event event) {
        OfEvent sums = byEvent.getOrDefault(event, new OfEvent());
        sums.batch.flush();
        return new Summary(
                event,
                sums.total.count(),
                sums.total.value(),
                methods(sums),
                useCases(sums),
                new TreeMap<>(counters),
                new TreeMap<>(happenings));
    }

    private List<MethodCost> methods(OfEvent sums) {
        List<MethodCost> methods = new ArrayList<>();
        sums.methods.byKey.forEach((method, share) -> methods.add(new MethodCost(
                method,
                share.self.value(),
                share.inclusive.value(),
                share.self.count(),
                share.inclusive.count(),
                calls.get(method))));
        calls.forEach((method, count) -> {
            if (!sums.methods.byKey.containsKey(method)) {
                methods.add(new MethodCost(method, 0, 0, 0, 0, count));
            }
        });
        methods.sort(MethodCost.Order.SELF);
        return List.copyOf(methods);
    }

    private List<UseCaseCost> useCases(OfEvent sums) {
        return Stream.concat(sums.useCases.keySet().stream(), latencies.keySet().stream())
                .distinct()
                .map(name -> {
                    Weight weight = sums.useCases.getOrDefault(name, new Weight());
                    Histogram latency = latencies.get(name);
                    return new UseCaseCost(
                            name,
                            weight.count(),
                            weight.value(),
                            latency == null ? null : UseCaseCost.Latency.of(latency),
                            useCasesAreWhole);
                })
                .sorted(Comparator.comparingDouble(UseCaseCost::total)
                        .reversed()
                        .thenComparing(UseCaseCost::name))
                .toList();
    }
}
