package dev.sonde.vertical.explain;

import dev.sonde.common.Durations;
import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.common.Spelling;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.profile.metric.Series;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.vertical.explain.Explanation.Cause;
import dev.sonde.vertical.explain.Explanation.Phenomenon;
import dev.sonde.vertical.explain.Explanation.Shift;
import dev.sonde.vertical.explain.Explanation.TooLittleData;
import dev.sonde.vertical.trace.LayeredRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains one metric of one or more runs of a program. */
public final class Explainer {
    private static final int MOST = 20;

    /** A phenomenon is compared with the nearest normal steps: this many, or three times its own. */
    private static final int NORMAL_STEPS = 150;

    private static final int MARGIN_STEPS = 10;

    private static final double LIKE_RUNS = 0.5;

    private final LayeredRun run;
    private final Sampled sampled;
    private final Symptom symptom;
    private final BitSet normal = new BitSet();
    private final List<String> warnings = new ArrayList<>();

    /** The run whose samples name the methods, and its times on the first run's clock. */
    private record Sampled(LayeredRun run, LongUnaryOperator clock) {}

    private Explainer(LayeredRun run, Sampled sampled, Timeline timeline, String metric) {
        this.sampled = sampled;
        this.run = run;
        symptom = new Symptom(timeline, metric);
        IntStream.range(0, symptom.badness.length)
                .filter(step -> !Double.isNaN(symptom.badness[step]))
                .forEach(normal::set);
    }

    /** The first run that has the metric gives the clock, and the others add the metrics that it lacks. */
    public static Explanation explain(List<LayeredRun> runs, String typed) {
        String metric = resolve(runs, typed);
        LayeredRun first =
                runs.stream().filter(run -> has(run, metric)).findFirst().orElseThrow();
        Timeline timeline = first.timeline();
        List<Explanation.Joined> joined = new ArrayList<>();
        Map<String, String> unavailable = new TreeMap<>();
        Sampled sampled = new Sampled(first, nanos -> nanos);
        for (LayeredRun other : runs) {
            unavailable.putAll(other.timeline().setup().unavailable());
            if (!other.equals(first)) {
                RunAlignment join = new RunAlignment(first, timeline, other);
                timeline = timeline.with(join.added);
                joined.add(join.joined);
                sampled = sampled.run.info().events().isEmpty() ? new Sampled(other, join::onFirstClock) : sampled;
            }
        }
        Timeline all = timeline;
        unavailable
                .keySet()
                .removeIf(name -> !MetricCatalogue.has(name) || all.find(name).isPresent());
        Explainer explainer = new Explainer(first, sampled, timeline, metric);
        runs.forEach(run -> explainer.warnings.addAll(run.warnings()));
        runs.stream()
                .filter(run -> run.info().environment().containsKey(ProfileInfo.FLOW))
                .forEach(run -> explainer.warnings.add(run.file() + " was recorded with " + Setting.FLOW
                        + ", whose counters make slow" + " stretches of their own. Record it again without."));
        joined.stream()
                .filter(one -> one.correlation() < LIKE_RUNS)
                .forEach(one -> explainer.warnings.add(one.file() + " does not follow the course of " + first.file()
                        + " even when aligned, so its metrics say little about it."));
        return explainer.explain(joined, unavailable);
    }

    /** Whether a run has any value of it. */
    public static boolean has(LayeredRun run, String metric) {
        return run.timeline()
                .find(metric)
                .filter(series -> series.stream().anyMatch(Double::isFinite))
                .isPresent();
    }

    private static String resolve(List<LayeredRun> runs, String typed) {
        List<String> names = runs.stream()
                .flatMap(run -> run.timeline().all().stream().map(Series::name).filter(name -> has(run, name)))
                .distinct()
                .toList();
        String plain = typed.strip();
        return names.stream()
                .filter(plain::equals)
                .findAny()
                .or(() -> names.stream().filter(plain::equalsIgnoreCase).findFirst())
                .orElseThrow(() -> {
                    LayeredRun run = runs.get(0);
                    String lower = plain.toLowerCase(Locale.ROOT);
                    String cause = run.timeline().setup().unavailable().get(lower);
                    if (cause != null) {
                        return new InputException(lower + " was unavailable for " + run.file() + ": " + cause
                                + ". Choose another " + Setting.METRIC + ".");
                    }
                    if (lower.startsWith(Metric.LATENCY)
                            && !run.info().partialUseCases().isEmpty()) {
                        return new InputException(run.file() + " has no values of '" + plain
                                + "', since Sonde did not see whole executions of "
                                + String.join(", ", run.info().partialUseCases()) + ". Choose another " + Setting.METRIC
                                + ", such as os.cpu.time.");
                    }
                    if (lower.equals(Metric.LATENCY)) {
                        return new InputException(
                                run.file() + " has no use case, and so no latency. Record it with " + Setting.USE_CASE
                                        + " METHOD, or choose another " + Setting.METRIC + ", such as os.cpu.time.");
                    }
                    return new InputException(run.file() + " has no values of '" + plain + "'."
                            + (MetricCatalogue.has(lower)
                                    ? " Record with " + Setting.METRICS + " default," + lower + "."
                                    : Spelling.suggestion(plain, names) + " 'sonde metrics FILE' lists what it has."));
                });
    }

    private Explanation explain(List<Explanation.Joined> joined, Map<String, String> unavailable) {
        Timeline timeline = symptom.timeline;
        int measured = normal.cardinality();
        DataSufficiency sufficiency = new DataSufficiency(symptom);
        Optional<TooLittleData> tooLittle = sufficiency.ofRecording(measured);
        boolean judged = tooLittle.isEmpty() && measured >= DataSufficiency.FEWEST_STEPS;
        List<PhenomenonShape> shapes =
                judged ? new Stretches(symptom.badness, timeline.seconds(1)).find() : new ArrayList<>();
        BitSet unsettled = stepsOf(shapes.stream().filter(shape -> shape.isLasting()));
        unsettled.set(0, judged ? 0 : timeline.size());
        EventDips dips = new EventDips(symptom, run.moments(), unsettled);
        normal.andNot(stepsOf(shapes.stream()));
        BitSet inDips = stepsOf(dips.shapes.stream());
        shapes.removeIf(
                shape -> 2 * Arrays.stream(shape.steps()).filter(inDips::get).count() >= shape.steps().length);
        leaveOutAttach(shapes);
        List<PhenomenonShape> thin = sufficiency.thin(shapes);
        shapes.removeAll(new HashSet<>(thin));
        tooLittle = tooLittle.or(() -> sufficiency.ofStretches(thin));
        tooLittle.ifPresent(lack -> warnings.add(lack.summary()));
        shapes.addAll(dips.shapes);
        shapes.sort(Comparator.comparingDouble(PhenomenonShape::strength).reversed());
        List<Phenomenon> phenomena = phenomena(shapes);
        double usual = symptom.over(normal.stream().toArray());
        return new Explanation(
                new Explanation.Subject(
                        symptom.series.name(),
                        symptom.series.metric().shownUnit(),
                        timeline.seconds(1),
                        timeline.seconds(timeline.size()),
                        Double.isNaN(usual) ? symptom.series.mean() : usual,
                        (int) CauseRanking.candidates(symptom).count()),
                phenomena,
                shapes.size() - phenomena.size(),
                tooLittle.orElse(null),
                dips.checks,
                joined,
                unavailable,
                warnings.stream().distinct().toList());
    }

    private void leaveOutAttach(List<PhenomenonShape> shapes) {
        int end = run.info().environment().containsKey(ProfileInfo.EARLY_MILLIS)
                ? AttachRecovery.end(symptom.timeline, shapes)
                : 0;
        if (shapes.removeIf(shape -> shape.until() <= end)) {
            warnings.add("The slow first " + Durations.format(1e3 * symptom.timeline.seconds(end))
                    + " are left out, since the attach had the JVM compile its hot code anew.");
        }
    }

    private static BitSet stepsOf(Stream<PhenomenonShape> shapes) {
        BitSet steps = new BitSet();
        shapes.flatMap(shape -> shape.spans().stream()).forEach(span -> steps.set(span.from(), span.until()));
        return steps;
    }

    private List<Phenomenon> phenomena(List<PhenomenonShape> all) {
        List<PhenomenonShape> shapes = all.subList(0, Math.min(MOST, all.size()));
        List<int[]> normals =
                shapes.stream().map(shape -> normalSteps(shape, all)).toList();
        String part = symptom.series.name().startsWith(Metric.LATENCY) ? symptom.series.part() : "";
        boolean inUseCases = symptom.operations.mean() > 0;
        Predicate<String> useCases =
                useCase -> part.isEmpty() ? !inUseCases || !useCase.isEmpty() : useCase.equals(part);
        ActiveMethods methods = new ActiveMethods(symptom.timeline, useCases, sampled.clock, sampled.run.info());
        IntStream.range(0, shapes.size())
                .forEach(i -> methods.watch(shapes.get(i).steps(), normals.get(i)));
        UseCaseAttribution attribution =
                new UseCaseAttribution(symptom.timeline, useCases, sampled.clock, stepsOf(shapes.stream()));
        if (!shapes.isEmpty()
                && !sampled.run.info().events().isEmpty()
                && sampled.run.source().canRepeat()) {
            sampled.run.source().read(methods, attribution);
        }
        List<Series> whole = CauseRanking.candidates(symptom).toList();
        List<Series> metrics = symptom.executions.isPresent() ? attribution.narrow(whole, run) : whole;
        List<Phenomenon> phenomena = new ArrayList<>();
        for (int i = 0; i < shapes.size(); i++) {
            int[] during = shapes.get(i).steps();
            int[] usual = normals.get(i);
            if (Double.isFinite(symptom.over(during) + symptom.over(usual))) {
                double slowdown = symptom.latencyOver(during) / symptom.latencyOver(usual);
                phenomena.add(phenomenon(shapes.get(i), usual, metrics, methods.of(i, slowdown)));
            }
        }
        phenomena.stream()
                .flatMap(one -> one.causes().stream().map(Cause::metric))
                .filter(attribution::isUnattributed)
                .forEach(metric -> warnings.add(metric + " is the whole process's here, since no samples tell which"
                        + " threads added to it. A plain 'sonde record' with async-profiler has them."));
        return phenomena;
    }

    /**
     * The steps that a phenomenon is compared with. They include far milder slow stretches, or the machine's drift
     * would be taken for a part of this phenomenon. They exclude the steps right beside it, where an uneven cause is
     * still at work and would seem to be present all the time.
     */
    private int[] normalSteps(PhenomenonShape shape, List<PhenomenonShape> all) {
        if (!shape.normal().isEmpty()) {
            return PhenomenonShape.steps(shape.normal());
        }
        int from = Math.max(0, shape.from() - MARGIN_STEPS);
        int until = shape.until() + MARGIN_STEPS;
        boolean abrupt =
                shape.kind().equals(PhenomenonShape.STEP) || !shape.around().isEmpty();
        BitSet usual = stepsOf(all.stream()
                .filter(other -> other.kind().equals(PhenomenonShape.STEP) && other.height() < shape.height() / 2)
                .filter(other -> !abrupt || other.until() <= from || other.from() >= until));
        usual.or(normal);
        if (abrupt && usual.cardinality() >= DataSufficiency.FEWEST_STEPS + 2 * MARGIN_STEPS) {
            usual.clear(from, until);
        }
        return usual.stream()
                .boxed()
                .sorted(Comparator.comparingInt(
                        step -> Math.max(0, Math.max(shape.from() - step, step - shape.until()))))
                .limit(Math.max(NORMAL_STEPS, 3L * (shape.until() - shape.from())))
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
    }

    private Phenomenon phenomenon(
            PhenomenonShape shape, int[] usual, List<Series> metrics, Explanation.Activity methods) {
        Timeline timeline = symptom.timeline;
        CauseRanking causes = new CauseRanking(symptom, metrics, shape, usual);
        List<Cause> ranked = causes.ranked();
        List<PhenomenonShape.Span> spans = shape.spans();
        DoubleStream gaps = IntStream.range(1, spans.size())
                .mapToDouble(i -> spans.get(i).from() - spans.get(i - 1).from());
        boolean periodic = shape.kind().equals(PhenomenonShape.PERIODIC);
        Double period = periodic ? timeline.seconds(1) * StepStatistics.quantile(gaps, 0.5) : null;
        return new Phenomenon(
                shape.kind(),
                timeline.seconds(shape.from()),
                timeline.seconds(shape.until()),
                summary(shape, period),
                Shift.of(symptom.series, symptom.over(usual), symptom.over(shape.steps())),
                new Explanation.Times(
                        spans.stream().map(span -> span.seconds(timeline)).toList(),
                        shape.event().isEmpty() ? null : shape.event(),
                        period),
                ranked,
                causes.others(ranked),
                methods);
    }

    private String summary(PhenomenonShape shape, @Nullable Double periodSeconds) {
        double start = symptom.timeline.seconds(shape.from());
        String when =
                String.format(Locale.ROOT, "from %.1f s to %.1f s", start, symptom.timeline.seconds(shape.until()));
        String times = shape.spans().size() + " times " + when;
        if (periodSeconds != null) {
            return "A slowdown every " + Durations.format(1e3 * periodSeconds) + ", " + times;
        }
        return switch (shape.kind()) {
            case PhenomenonShape.STEP -> "A slow stretch " + when;
            case PhenomenonShape.TREND -> (shape.easing() ? "A gradual recovery " : "A gradual slowdown ") + when;
            case PhenomenonShape.SPIKE -> String.format(Locale.ROOT, "A spike at %.1f s", start);
            default -> "A slowdown just " + shape.kind().replace("-event", " ") + shape.event() + ", " + times;
        };
    }
}
