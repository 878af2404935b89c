package dev.sonde.vertical.explain;

import dev.sonde.common.stats.FalseDiscovery;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.Series;
import dev.sonde.vertical.explain.CandidateMetric.Role;
import dev.sonde.vertical.explain.Explanation.Cause;
import dev.sonde.vertical.explain.Explanation.Shift;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Ranks the causes of one phenomenon. A cause must rise significantly, and must be large enough to account for a fair
 * part of the time that was lost. Of two causes of which one leads to the other, the first ranks higher.
 */
final class CauseRanking {
    private static final double FALSE_DISCOVERIES = 0.01;
    private static final double LEAST_SCORE = 0.2;
    private static final int MOST = 5;
    private static final String RUN_QUEUE = "os.runqueue.wait";

    /**
     * A score that rests on a guessed cost is multiplied by this. An effect's score is at most this times that of its
     * cause.
     */
    private static final double DISCOUNT = 0.9;

    /** A deoptimised method is compiled again by both compilers, and so are some of its callers. */
    private static final double COMPILATIONS_AFTER_DEOPT = 3;

    private final Symptom symptom;
    private final PhenomenonShape shape;
    private final Map<String, MetricRise> rises = new LinkedHashMap<>();
    private final Set<String> ofSurroundings = new HashSet<>();
    private final double timeNormal;
    private final double timeDuring;
    private final double loadFactor;

    /** The part of the use cases' time during the phenomenon that is lost. Without use cases it is NaN. */
    private final double lost;

    /** The metrics are the {@link #candidates}, narrowed to the use case's threads where they can be. */
    CauseRanking(Symptom symptom, List<Series> metrics, PhenomenonShape shape, int[] normal) {
        this(symptom, metrics, shape, normal, FALSE_DISCOVERIES);
        if (!shape.around().isEmpty()) {
            // A wait is measured, but the cost of a count or a rival is a guess. If that is as high beside a stall, it
            // explains the longer slowdown and not the stall.
            CauseRanking beside = new CauseRanking(symptom, metrics, shape, PhenomenonShape.steps(shape.around()), 1);
            beside.rises.values().stream()
                    .filter(rise -> CandidateMetric.is(rise.series(), CandidateMetric::hasGuessedCost))
                    .filter(rise -> !(beside.score(rise) >= LEAST_SCORE))
                    .forEach(rise -> ofSurroundings.add(rise.series().name()));
        }
    }

    private CauseRanking(
            Symptom symptom, List<Series> metrics, PhenomenonShape shape, int[] normal, double falseDiscoveries) {
        this.symptom = symptom;
        this.shape = shape;
        int[] during = shape.steps();
        List<MetricRise> all = metrics.stream()
                .flatMap(series -> MetricRise.of(series, during, normal).stream())
                .toList();
        double cutoff =
                FalseDiscovery.cutoff(all.stream().mapToDouble(MetricRise::p).toArray(), falseDiscoveries);
        all.stream()
                .filter(rise -> rise.p() <= cutoff)
                .forEach(rise -> rises.put(rise.series().name(), rise));
        if (rises.containsKey(RUN_QUEUE)) {
            // Threads waited for a processor, so every competitor that used more CPU time is a candidate. They skip the
            // test of significance, which those that come in bursts would fail.
            all.stream()
                    .filter(rise ->
                            rise.amount() > 0 && CandidateMetric.is(rise.series(), one -> one.role() == Role.RIVAL))
                    .forEach(rise -> rises.put(rise.series().name(), rise));
        }
        timeNormal = StepStatistics.mean(symptom.time, normal, 0);
        timeDuring = StepStatistics.mean(symptom.time, during, 0);
        loadFactor =
                StepStatistics.mean(symptom.operations, during, 0) / StepStatistics.mean(symptom.operations, normal, 0);
        lost = 1 - symptom.latencyOver(normal) / symptom.latencyOver(during);
    }

    /**
     * The metrics that could be causes. Those that restate the symptom are left out: its own family, its operands, and
     * its effects.
     */
    static Stream<Series> candidates(Symptom symptom) {
        Metric own = symptom.series.metric();
        String family = own.name().replaceFirst("^((?!application)\\w+\\.\\w+)\\..*", "$1.");
        return symptom.timeline.all().stream()
                .filter(series -> series.isWhole() || CandidateMetric.of(series).isPresent())
                .filter(series -> {
                    String name = series.metric().name();
                    return !name.startsWith(family)
                            && !own.operands().contains(name)
                            && !Symptom.OF_EXECUTIONS.contains(name)
                            && !name.startsWith("framework.http.")
                            && !CandidateMetric.is(symptom.series, candidate -> candidate.leadsTo(name));
                });
    }

    List<Cause> ranked() {
        Map<MetricRise, Double> own = new LinkedHashMap<>();
        for (MetricRise rise : rises.values()) {
            double score = score(rise);
            if (score >= LEAST_SCORE && !ofSurroundings.contains(rise.series().name())) {
                own.put(rise, score);
            }
        }
        Map<MetricRise, Double> scores = new LinkedHashMap<>(own);
        // Once for each link of the longest chain of causes.
        for (int pass = 0; pass < 4; pass++) {
            own.forEach((cause, score) -> own.forEach((effect, effectScore) -> {
                if (candidate(cause).leadsTo(effect.series().name())
                        && score >= effectScore / (candidate(effect).role() == Role.CONTAINER ? 3 : 2)) {
                    scores.merge(effect, DISCOUNT * scores.getOrDefault(cause, score), Math::min);
                }
            }));
        }
        return scores.entrySet().stream()
                .sorted(Map.Entry.<MetricRise, Double>comparingByValue()
                        .reversed()
                        .thenComparingDouble(entry -> entry.getKey().p()))
                .limit(MOST)
                .map(entry -> cause(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** The clearest rises that are no causes. */
    List<Shift> others(List<Cause> causes) {
        List<String> named = causes.stream().map(Cause::metric).toList();
        return rises.values().stream()
                .filter(rise -> rise.during() >= 1.3 * rise.normal()
                        && !named.contains(rise.series().name()))
                .sorted(Comparator.comparingDouble(MetricRise::separation).reversed())
                .limit(MOST)
                .map(rise -> Shift.of(rise.series(), rise.normal(), rise.during()))
                .toList();
    }

    private static CandidateMetric candidate(MetricRise rise) {
        return CandidateMetric.of(rise.series()).orElseThrow();
    }

    private Cause cause(MetricRise rise, double score) {
        Shift shift = Shift.of(rise.series(), rise.normal(), rise.during());
        return new Cause(
                rise.series().metric().layer(),
                score,
                shift,
                symptom.timeline.seconds(rise.lag()),
                rise.p(),
                candidate(rise).experiment());
    }

    private double score(MetricRise rise) {
        return CandidateMetric.of(rise.series())
                .map(candidate -> score(rise, candidate))
                .orElse(0.0);
    }

    private double score(MetricRise rise, CandidateMetric candidate) {
        if (!isAboutSpeed()) {
            return rise.during() >= 1.2 * rise.normal() ? rise.separation() : 0;
        }
        return switch (candidate.role()) {
            case WAIT, CONTAINER -> share(rise, candidate.nanos(), true);
            // A lone pause has held up at least the operation that shows it.
            case PAUSE -> share(rise, Math.max(timeDuring / 1e9, shape.isLasting() ? 0 : 1), false);
            case UNIT -> DISCOUNT * share(rise, candidate.nanos(), false);
            case RIVAL -> Math.max(DISCOUNT * share(rise, candidate.nanos(), false), partOfRunQueue(rise));
            case DEOPT -> Math.max(DISCOUNT * share(rise, candidate.nanos(), false), partOfSlowCode(rise));
            case LOAD -> rise.during() >= 1.25 * rise.normal() ? Math.min(1, rise.during() / rise.normal() - 1) : 0;
            case HINT -> rise.during() >= 2 * Math.max(1, loadFactor) * rise.normal() ? 0.4 * rise.separation() : 0;
        };
    }

    /** Other metrics have no time to share out, so their causes are ranked by how cleanly they rise with them. */
    private boolean isAboutSpeed() {
        return lost > 0.02 && (symptom.series.metric().name().equals(Metric.LATENCY) || symptom.isHigherBetter());
    }

    /**
     * The share of the lost time that a metric accounts for, beyond what it would if it merely grew along with the
     * latency. {@code inside} says that it is a part of that latency, and so cannot grow to more than all of it.
     */
    private double share(MetricRise rise, double nanos, boolean inside) {
        double normal = nanos * rise.normal() / timeNormal;
        double during = nanos * rise.during() / timeDuring;
        double room = inside && normal < 1 ? Math.max(0.1, 1 - normal) : 1;
        return Math.max(0, Math.min(1, (during - normal) / (lost * room)));
    }

    private double shareOf(String metric) {
        MetricRise rise = rises.get(metric);
        return rise == null ? 0 : share(rise, candidate(rise).nanos(), true);
    }

    private double amountOf(String metric) {
        MetricRise rise = rises.get(metric);
        return rise == null ? 0 : Math.max(0, rise.amount());
    }

    /**
     * The part of the wait for a processor that one competitor explains, in proportion to the extra CPU time that it
     * took.
     */
    private double partOfRunQueue(MetricRise rival) {
        double taken = amountOf("os.cpu.others")
                + Math.max(
                        amountOf("os.cpu.time"),
                        amountOf("vm.compile.time") + amountOf("vm.gc.cpu") + amountOf("vm.agent.cpu"));
        return shareOf(RUN_QUEUE) * rival.amount() / Math.max(taken, amountOf(RUN_QUEUE) / 4);
    }

    /**
     * The part of the time in slow code that deoptimisations explain. In a warm-up they cause few of the compilations,
     * and in a storm of deoptimisations all of them.
     */
    private double partOfSlowCode(MetricRise deopts) {
        double slowCode = Math.min(1, shareOf("vm.code.interpreted") + shareOf("vm.code.c1"));
        return slowCode
                * Math.min(1, COMPILATIONS_AFTER_DEOPT * deopts.amount() / Math.max(1, amountOf("vm.compile.count")));
    }
}
