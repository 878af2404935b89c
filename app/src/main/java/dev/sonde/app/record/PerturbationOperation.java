package dev.sonde.app.record;

import dev.sonde.app.Progress;
import dev.sonde.app.TargetSpec;
import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import dev.sonde.common.io.OwnFiles;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.metric.Measures;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.profile.metric.TimelineReader;
import dev.sonde.record.RecordOptions;
import dev.sonde.record.Supervision;
import dev.sonde.report.Answer;
import dev.sonde.report.text.Printable;
import dev.sonde.report.vertical.PerturbationText;
import dev.sonde.vertical.perturb.Perturbation;
import dev.sonde.vertical.trace.LayeredRun;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Measures what a specification costs, and how it shifts the other metrics, in pairs of runs. */
public final class PerturbationOperation {

    private static final int MAX_PAIRS = 100;

    /**
     * What to measure.
     *
     * @param out the folder for the recordings and the program's output
     * @param pairs how many runs have the specification; as many run without
     */
    public record Options(Path out, int pairs, RecordSettings settings, TargetSpec target) {}

    private PerturbationOperation() {}

    public static Answer<Perturbation> run(Options options, Progress progress)
            throws IOException, InterruptedException {
        Path out = options.out;
        int pairs = options.pairs;
        RecordOptions given = options.settings.resolve();
        options.target.require();
        if (given.measures().specification().isEmpty()
                || pairs < 2
                || pairs > MAX_PAIRS
                || (!options.target.launches() && given.duration() == null)) {
            throw new InputException(
                    "perturbation needs --spec, from 2 to " + MAX_PAIRS + " --pairs, and with --pid a --duration.");
        }
        if (Files.exists(out) && !Files.isDirectory(out)) {
            throw new InputException(out + " is a file. Give --out a folder.");
        }
        Files.createDirectories(out);
        OwnFiles folder = new OwnFiles(out, options.settings.inputs(), progress::warn);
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
        try (Progress.Stoppable ignored = progress.stoppable()) {
            for (int turn = 0; turn < 2 * pairs && !progress.stopRequested(); turn++) {
                // Without, with, with, without: a machine that drifts treats both alike.
                int side = (turn + 1) / 2 % 2;
                Path file = folder.choose((side == 0 ? "without-" : "with-") + (turn / 2 + 1) + ".sonde");
                progress.step("Run " + (turn + 1) + " of " + 2 * pairs + ": " + Printable.line(file.toString()));
                FinishedRecording run = FinishedRecording.logged(
                        options.target, sides.get(side), Supervision.NONE, file, folder, progress);
                folder.note(run.file());
                String failure = run.failureMessage();
                if (failure != null) {
                    throw new TargetException(failure);
                }
                if (!progress.stopRequested()) {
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
        Perturbation result =
                Perturbation.of(runs.get(0).subList(0, done), runs.get(1).subList(0, done), given.duration() != null);
        return Answer.of(PerturbationText.headline(result), result);
    }
}
