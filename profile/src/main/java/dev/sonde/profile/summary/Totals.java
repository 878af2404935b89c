package dev.sonde.profile.summary;

import dev.sonde.profile.Calls;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcomes;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Stack;
import dev.sonde.profile.Statuses;
import dev.sonde.profile.Unowned;
import dev.sonde.profile.scope.JvmThread;
import dev.sonde.profile.scope.OwnCost;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Builds a {@link Summary}. It adds up every event, because the default one is known only after reading. */
public sealed class Totals implements ProfileSink permits Focus {
    private static final int LATENCY_DIGITS = 3;

    private final Map<Event, OfEvent> byEvent = new HashMap<>();
    private final Map<Method, Long> calls = new HashMap<>();
    private final Map<String, Histogram> latencies = new HashMap<>();
    private final Map<String, Long> counters = new TreeMap<>();
    private final Map<String, Long> happenings = new TreeMap<>();

    private final Breakdown breakdown = new Breakdown();
    private final Map<String, Statuses> statuses = new HashMap<>();
    private final UnownedWork.Sums unowned = new UnownedWork.Sums();
    private Set<String> partial = Set.of();
    private boolean useCasesAreWhole = true;

    private final List<String> packages;
    private final Map<String, Optional<JvmThread>> threadKinds = new HashMap<>();
    private CodeScope scope;
    private Map<String, String> sourceFiles = Map.of();

    private final class OfEvent {
        final Weight total = new Weight();
        final Map<String, Weight> useCases = new HashMap<>();
        final WeightsByKey<Method> methods = new WeightsByKey<>();
        final Map<Method, OwnCost> own = new HashMap<>();
        final Map<JvmThread, Double> jvmThreads = new EnumMap<>(JvmThread.class);
        final StackBatch batch = new StackBatch((stack, weight) -> add(stack, weight, JvmThread.of(stack)));

        private void add(Stack stack, Weight weight, Optional<JvmThread> jvmThread) {
            methods.nextStack();
            List<Frame> frames = stack.frames();
            for (int i = 0; i < frames.size(); i++) {
                methods.add(frames.get(i).method(), i == 0, weight);
            }
            if (jvmThread.isPresent()) {
                jvmThreads.merge(jvmThread.get(), weight.value(), Double::sum);
            } else {
                scope.blamedOrLeaf(stack)
                        .ifPresent(frame -> own.computeIfAbsent(frame.method(), absent -> new OwnCost())
                                .add(stack, weight.value(), scope));
            }
        }
    }

    public Totals() {
        this(List.of());
    }

    /** Blame goes to these packages or, if there are none, where the profile's own scope puts it. */
    public Totals(List<String> packages) {
        this.packages = packages;
        this.scope = CodeScope.byName().including(packages);
    }

    @Override
    public void scope(CodeScope recorded) {
        scope = recorded.including(packages);
    }

    @Override
    public void sample(Sample sample) {
        OfEvent sums = byEvent.computeIfAbsent(sample.event(), event -> new OfEvent());
        sums.total.add(sample.count(), sample.value());
        Optional<JvmThread> jvmThread = threadKinds.computeIfAbsent(sample.thread(), JvmThread::named);
        if (jvmThread.isPresent()
                && sample.stack().frames().stream()
                        .allMatch(frame -> frame.method().owner().isEmpty())) {
            Weight weight = new Weight();
            weight.add(sample.count(), sample.value());
            sums.add(sample.stack(), weight, jvmThread);
        } else {
            sums.batch.add(sample);
        }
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

    @Override
    public void outcomes(Outcomes outcomes) {
        statuses.merge(outcomes.useCase(), outcomes.ended().statuses(), Statuses::plus);
    }

    @Override
    public void unowned(Unowned work) {
        unowned.add(work);
    }

    public Breakdown breakdown() {
        return breakdown;
    }

    @Override
    public void calls(Calls counted) {
        calls.merge(counted.method(), counted.count(), Long::sum);
    }

    /** Call it once the profile has been read. It drops what the profile says is incomplete. */
    public void finish(ProfileInfo info) {
        sourceFiles = info.sourceFiles();
        if (info.lostCounts()) {
            calls.clear();
        }
        useCasesAreWhole = !info.lostSpans();
        partial = info.partialUseCases();
        breakdown.finish(info);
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
                JvmThread.byWord(sums.jvmThreads),
                useCases(sums),
                unowned.result(),
                new TreeMap<>(counters),
                new TreeMap<>(happenings));
    }

    private List<MethodCost> methods(OfEvent sums) {
        List<MethodCost> methods = new ArrayList<>();
        sums.methods.byKey.forEach((method, share) -> methods.add(new MethodCost(
                method,
                own(sums, method),
                share.self.value(),
                share.inclusive.value(),
                share.self.count(),
                share.inclusive.count(),
                calls.get(method))));
        calls.forEach((method, count) -> {
            if (!sums.methods.byKey.containsKey(method)) {
                methods.add(new MethodCost(method, own(sums, method), 0, 0, 0, 0, count));
            }
        });
        methods.sort(MethodCost.Order.SELF);
        return List.copyOf(methods);
    }

    private MethodCost.Own own(OfEvent sums, Method method) {
        OwnCost own = sums.own.getOrDefault(method, new OwnCost());
        return new MethodCost.Own(own.total(), own.leaf(), own.applicationLine(sourceFiles), scope.claim(method));
    }

    private List<UseCaseCost> useCases(OfEvent sums) {
        return Stream.of(
                        sums.useCases.keySet().stream(),
                        latencies.keySet().stream(),
                        partial.stream().filter(statuses::containsKey))
                .flatMap(names -> names)
                .distinct()
                .map(name -> {
                    Weight weight = sums.useCases.getOrDefault(name, new Weight());
                    Histogram latency = latencies.get(name);
                    Statuses answers = statuses.getOrDefault(name, Statuses.NONE);
                    return new UseCaseCost(
                            name,
                            weight.count(),
                            weight.value(),
                            latency == null ? null : latency.getTotalCount(),
                            latency == null || partial.contains(name) ? null : UseCaseCost.Latency.of(latency),
                            useCasesAreWhole && sums.total.count() > 0,
                            partial.contains(name),
                            answers.total() == 0 ? null : answers);
                })
                .sorted(Comparator.comparingDouble(UseCaseCost::total)
                        .reversed()
                        .thenComparing(UseCaseCost::name))
                .toList();
    }
}
