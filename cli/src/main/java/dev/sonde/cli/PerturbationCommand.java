package dev.sonde.cli;

import dev.sonde.common.InputException;
import dev.sonde.common.io.OwnFiles;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.metric.Measures;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.profile.metric.TimelineReader;
import dev.sonde.record.RecordOptions;
import dev.sonde.report.text.Printable;
import dev.sonde.report.text.TextTable;
import dev.sonde.vertical.perturb.Perturbation;
import dev.sonde.vertical.trace.LayeredRun;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "perturbation",
        description = "Measure what a specification costs, and how it shifts the other metrics.",
        customSynopsis = "sonde perturbation --spec FILE --out DIR [OPTIONS] (--pid N | -- COMMAND...)",
        footer = {"", "Example:", "  sonde perturbation --spec locks --out runs --duration 10s -- java -jar app.jar"})
final class PerturbationCommand implements Callable<Integer> {
    private static final int MAX_PAIRS = 100;
    private static final int LISTED = 15;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Where the recordings and the program's output go.")
    private Path out;

    @Option(
            names = "--pairs",
            paramLabel = "N",
            defaultValue = "5",
            description = "Runs with the specification, and as many without (default: 5).")
    private int pairs;

    @Mixin
    private RecordingOptions recording;

    @Mixin
    private TargetOptions target;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws IOException, InterruptedException {
        RecordOptions given = recording.options();
        target.spec().require();
        if (given.measures().specification().isEmpty()
                || pairs < 2
                || pairs > MAX_PAIRS
                || (target.spec().command().isEmpty() && given.duration() == null)) {
            throw new InputException(
                    "perturbation needs --spec, from 2 to " + MAX_PAIRS + " --pairs, and with --pid a --duration.");
        }
        if (Files.exists(out) && !Files.isDirectory(out)) {
            throw new InputException(out + " is a file. Give --out a folder.");
        }
        Files.createDirectories(out);
        OwnFiles folder = new OwnFiles(out, recording.files(), output::warn);
        // Both sides have the metrics that are merely read, which are the ones to watch for shifts.
        List<String> watched = MetricCatalogue.all().stream()
                .filter(metric ->
                        metric.origin().equals(Metric.READ) && !metric.set().equals("extra"))
                .map(Metric::name)
                .toList();
        Measures without = new Measures(
                Set.copyOf(watched), given.measures().tick(), false, Wire.Plan.getDefaultInstance(), Set.of(), "");
        List<RecordOptions> sides =
                List.of(given.with(without), given.with(given.measures().with(watched)));
        List<List<Timeline>> runs = List.of(new ArrayList<>(), new ArrayList<>());
        try (Interrupt interrupt = Interrupt.listen(output)) {
            for (int turn = 0; turn < 2 * pairs && !interrupt.requested(); turn++) {
                // Without, with, with, without: a machine that drifts treats both alike.
                int side = (turn + 1) / 2 % 2;
                Path file = folder.choose((side == 0 ? "without-" : "with-") + (turn / 2 + 1) + ".sonde");
                output.step("Run " + (turn + 1) + " of " + 2 * pairs + ": " + Printable.line(file.toString()));
                FinishedRecording take =
                        FinishedRecording.logged(target.spec(), sides.get(side), file, folder, interrupt, output);
                folder.note(take.file());
                take.requireSuccess();
                if (!interrupt.requested()) {
                    TimelineReader reader = new TimelineReader(LayeredRun.MAX_STEPS, part -> false);
                    Profiles.read(file, reader);
                    runs.get(side).add(reader.require(file));
                }
            }
        }
        int done = Math.min(runs.get(0).size(), runs.get(1).size());
        if (done < 2) {
            throw new InputException(
                    "Fewer than two pairs of runs ended, so nothing can be compared. Let it run longer.");
        }
        print(Perturbation.of(runs.get(0).subList(0, done), runs.get(1).subList(0, done), given.duration() != null));
        return ExitCode.DONE;
    }

    private void print(Perturbation result) {
        if (output.isJson()) {
            output.json(result);
            return;
        }
        Perturbation.Shift cost = result.cost();
        output.line(
                cost == null
                        ? "Runs of a fixed length without a use case do not show the cost. Add --use-case METHOD."
                        : "The specification changes " + cost.metric() + " by " + change(cost) + ", over "
                                + result.pairs() + " pairs of runs.");
        TextTable table = new TextTable("Metric, per " + result.per(), "Without", "With", "Change (95% interval)", "")
                .alignRight(1, 2);
        Stream.concat(
                        Stream.ofNullable(cost),
                        result.shifts().stream().limit(output.isVerbose() ? Long.MAX_VALUE : LISTED))
                .forEach(shift -> table.row(
                        shift.metric(),
                        MetricWords.amount(shift.without(), shift.unit()),
                        MetricWords.amount(shift.with(), shift.unit()),
                        change(shift),
                        shift.significant() ? "shifted" : ""));
        output.line("");
        output.table(table);
        output.line("");
        output.line(
                result.shifts().stream().anyMatch(Perturbation.Shift::significant)
                        ? "Measure the shifted metrics in a run of their own: sonde record --split does, and sonde explain joins the runs."
                        : "No other metric shifted significantly. More --pairs would show smaller shifts.");
    }

    private static String change(Perturbation.Shift shift) {
        return MetricWords.change(shift.change())
                + (shift.change() == null
                        ? ""
                        : " (" + MetricWords.change(shift.low()) + " to " + MetricWords.change(shift.high()) + ")");
    }
}
