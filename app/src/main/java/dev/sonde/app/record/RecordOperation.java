package dev.sonde.app.record;

import dev.sonde.app.FileKinds;
import dev.sonde.app.Progress;
import dev.sonde.app.TargetSpec;
import dev.sonde.common.Amounts;
import dev.sonde.common.Durations;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Outputs;
import dev.sonde.common.io.OwnFiles;
import dev.sonde.profile.metric.Measures;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.record.RecordOptions;
import dev.sonde.record.Supervision;
import dev.sonde.report.Answer;
import dev.sonde.report.record.RecordResult;
import dev.sonde.report.vertical.MetricWords;
import dev.sonde.vertical.spec.Plans;
import dev.sonde.vertical.spec.Specifications;
import dev.sonde.vertical.trace.LayeredRun;
import dev.sonde.vertical.trace.SpecResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Records a JVM's stack samples, use cases and metrics. */
public final class RecordOperation {

    /**
     * What to record, and where.
     *
     * @param split whether to run the command once for each group of measures that could disturb the others
     * @param logged whether a launched program's output goes to a file beside the recording, and not to Sonde's own
     */
    public record Options(Path out, RecordSettings settings, TargetSpec target, boolean split, boolean logged) {}

    private RecordOperation() {}

    /** A target that fails after recording began leaves a recording, and so an answer: see {@link RecordResult#failure}. */
    public static Answer<RecordResult> run(Options options, Progress progress) throws InterruptedException {
        RecordOptions plan = options.settings.resolve();
        options.target.require();
        if (options.split && !options.target.launches()) {
            throw new InputException("--split runs the program several times, so it needs -- COMMAND and not --pid.");
        }
        List<Measures> groups = options.split ? Plans.split(plan.measures()) : List.of(plan.measures());
        requireWritable(options.out, options.settings.inputs());
        List<FinishedRecording> runs =
                recordEach(groups.stream().map(plan::with).toList(), options, progress);
        RecordResult result = result(runs, groups.get(0).specification());
        result.warnings().forEach(progress::warn);
        // The default set names more metrics than most machines have, so only those that were asked for are missed
        // aloud.
        boolean asked = !options.settings.metrics().isEmpty() || options.settings.spec() != null;
        MetricWords.unavailable(result.unavailable()).forEach(asked ? progress::warn : progress::detail);
        return answer(result, plan);
    }

    private static void requireWritable(Path out, List<Path> specifications) {
        Outputs.requireReplaceable(out, FileKinds.RECORDING, specifications);
        if (!specifications.isEmpty() && Files.exists(out) && !Files.isRegularFile(out)) {
            throw new InputException(
                    "Cannot write " + out + ", since a specification's recording is read again. Give --out a file.");
        }
    }

    /** Ends early after a run that failed or was stopped. */
    private static List<FinishedRecording> recordEach(List<RecordOptions> plans, Options options, Progress progress)
            throws InterruptedException {
        OwnFiles beside = new OwnFiles(options.out.resolveSibling(""), options.settings.inputs(), progress::warn);
        List<FinishedRecording> runs = new ArrayList<>();
        try (Progress.Stoppable ignored = progress.stoppable()) {
            for (RecordOptions plan : plans) {
                Path file = runs.isEmpty() ? options.out : beside.choose(numbered(options.out, runs.size() + 1));
                FinishedRecording run = options.logged
                        ? FinishedRecording.logged(options.target, plan, Supervision.NONE, file, beside, progress)
                        : FinishedRecording.of(options.target, plan, Supervision.NONE, file, null, progress);
                if (!runs.isEmpty()) {
                    beside.note(run.file());
                }
                runs.add(run);
                if (progress.stopRequested() || run.failure() != null) {
                    break;
                }
            }
        }
        return runs;
    }

    /** After run.sonde come run-2.sonde and so on. */
    private static String numbered(Path first, int number) {
        return String.valueOf(first.getFileName()).replaceFirst("(\\.sonde)?$", "-" + number + "$1");
    }

    private static RecordResult result(List<FinishedRecording> runs, String spec) {
        FinishedRecording first = runs.get(0);
        FinishedRecording last = runs.get(runs.size() - 1);
        SpecResult measured = spec.isEmpty()
                ? null
                : LayeredRun.tryToRead(first.file()).map(LayeredRun::result).orElse(null);
        Map<String, String> unavailable = new TreeMap<>();
        runs.forEach(run -> unavailable.putAll(run.outcome().unavailable()));
        unavailable.keySet().retainAll(MetricCatalogue.names());
        List<String> warnings = Stream.concat(
                        runs.stream().flatMap(run -> run.outcome().warnings().stream()),
                        measured == null ? Stream.empty() : measured.warnings().stream())
                .distinct()
                .toList();
        RecordResult.Runs totals = new RecordResult.Runs(
                first.file(),
                first.outcome().durationNanos() / 1e9,
                runs.stream().mapToLong(run -> run.outcome().samples()).sum(),
                first.outcome().jvms(),
                last.exitCode(),
                first.log(),
                runs.stream().map(FinishedRecording::file).toList());
        boolean undecided = measured == null
                && !spec.isEmpty()
                && !Specifications.parse(spec, "").assertions().isEmpty();
        return new RecordResult(totals, unavailable, measured, warnings, last.failureMessage(), undecided);
    }

    private static Answer<RecordResult> answer(RecordResult result, RecordOptions plan) {
        RecordResult.Runs runs = result.runs();
        String time = Durations.format(1e3 * runs.seconds());
        List<String> explain = new ArrayList<>(List.of("sonde", "explain"));
        runs.files().forEach(file -> explain.add(file.toString()));
        if (!plan.measures().sampled() || runs.files().size() > 1) {
            String headline = "Recorded " + Amounts.plural(runs.files().size(), "run") + " of " + time + ".";
            return Answer.of(headline, result, result.warnings()).withNext(explain);
        }
        String headline = "Recorded " + Amounts.plural(runs.samples(), "sample") + " in " + time + ".";
        List<String> show =
                List.of("sonde", plan.flow() ? "mine" : "top", runs.file().toString());
        List<List<String>> next = plan.flow() ? List.of(show) : List.of(show, explain);
        return new Answer<>(
                headline,
                result,
                result.warnings(),
                next.stream().map(Answer.NextStep::of).toList());
    }
}
