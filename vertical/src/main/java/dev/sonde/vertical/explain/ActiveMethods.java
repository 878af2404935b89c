package dev.sonde.vertical.explain;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.profile.scope.OwnCost;
import dev.sonde.vertical.explain.Explanation.ActiveMethod;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** Reads a recording's samples for the methods that gain most during each phenomenon. */
final class ActiveMethods implements ProfileSink {
    private static final int MOST = 3;
    private static final double LEAST_SHARE = 0.05;

    /** With less of the wall time than this on a processor, waiting is what matters. */
    private static final double MOSTLY_RUNNING = 0.6;

    /** The samples that fell into one set of steps, by method. */
    private static final class Totals {

        final Map<String, Double> samples = new HashMap<>();
        final Map<String, OwnCost> own = new HashMap<>();
        double total;

        double share(String method) {
            return total == 0 ? 0 : own.getOrDefault(method, new OwnCost()).total() / total;
        }
    }

    private record Key(Event event, int set) {}

    private final long stepNanos;
    private final Predicate<String> useCases;
    private final LongUnaryOperator clock;

    /**
     * For each step of the timeline, the sets that hold it. Bit 2n means "during phenomenon n", and bit 2n + 1 "normal
     * for it".
     */
    private final long[] sets;

    private final Map<Key, Totals> allTotals = new HashMap<>();
    private final CodeScope scope;
    private final Map<String, String> sourceFiles;
    private int count;

    /** The clock turns a sample's time into the timeline's, or into -1. */
    ActiveMethods(Timeline timeline, Predicate<String> useCases, LongUnaryOperator clock, ProfileInfo info) {
        this.scope = CodeScope.of(info);
        this.sourceFiles = info.sourceFiles();
        this.clock = clock;
        this.stepNanos = timeline.stepNanos();
        this.sets = new long[timeline.size()];
        this.useCases = useCases;
    }

    /** Registers a phenomenon's steps and its normal steps, and returns its number. At most 32 fit. */
    int watch(int[] during, int[] normal) {
        Arrays.stream(during).forEach(step -> sets[step] |= 1L << (2 * count));
        Arrays.stream(normal).forEach(step -> sets[step] |= 2L << (2 * count));
        return count++;
    }

    @Override
    public void sample(Sample sample) {
        long start = clock.applyAsLong(sample.timeNanos());
        if (start < 0 || !wants(sample.event()) || !useCases.test(sample.useCase())) {
            return;
        }
        long first = start / stepNanos;
        long last = (start + sample.spanNanos()) / stepNanos;
        double part = 1.0 / (double) Math.max(1, last - first + 1);
        String method = null;
        for (long step = first; step <= last && step < sets.length; step++) {
            for (long bits = sets[(int) step]; bits != 0; bits &= bits - 1) {
                method = method == null ? blamed(sample.stack()) : method;
                Totals totals = totals(sample.event(), Long.numberOfTrailingZeros(bits));

                totals.samples.merge(method, part * sample.count(), Double::sum);
                if (!method.isEmpty()) {
                    totals.own
                            .computeIfAbsent(method, absent -> new OwnCost())
                            .add(sample.stack(), part * sample.value(), scope);
                }
                totals.total += part * sample.value();
            }
        }
    }

    @Override
    public boolean wants(Event event) {
        return event.equals(Event.CPU) || event.equals(Event.WALL);
    }

    private String blamed(Stack stack) {
        return scope.blamedOrLeaf(stack)
                .map(frame -> frame.method().qualifiedName())
                .orElse("");
    }

    private Totals totals(Event event, int set) {
        return allTotals.computeIfAbsent(new Key(event, set), absent -> new Totals());
    }

    /** {@code slowdown} is the latency during over the normal one, so that methods are ranked by time gained. */
    Explanation.Activity of(int phenomenon, double slowdown) {
        Event event =
                totals(Event.CPU, 2 * phenomenon).total >= MOSTLY_RUNNING * totals(Event.WALL, 2 * phenomenon).total
                        ? Event.CPU
                        : Event.WALL;
        Totals during = totals(event, 2 * phenomenon);
        Totals normal = totals(event, 2 * phenomenon + 1);
        ToDoubleFunction<String> gain =
                method -> during.share(method) - normal.share(method) / (slowdown > 1 ? slowdown : 1);
        return new Explanation.Activity(
                event.name(),
                during.own.keySet().stream()
                        .filter(method ->
                                during.share(method) >= LEAST_SHARE && during.share(method) > normal.share(method))
                        .sorted(Comparator.comparingDouble(gain).reversed().thenComparing(Comparator.naturalOrder()))
                        .limit(MOST)
                        .map(method -> new ActiveMethod(
                                method,
                                normal.share(method),
                                during.share(method),
                                Math.round(during.samples.getOrDefault(method, 0.0)),
                                during.own.getOrDefault(method, new OwnCost()).applicationLine(sourceFiles)))
                        .toList());
    }
}
