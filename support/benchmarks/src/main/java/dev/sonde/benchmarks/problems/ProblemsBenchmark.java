package dev.sonde.benchmarks.problems;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.TextTable;
import dev.sonde.common.InputException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Asks {@code diagnose}, with no hint, about programs with a planted problem and about their mended twins. */
public final class ProblemsBenchmark implements Benchmark {
    @Parameters(index = "0", paramLabel = "FOLDER")
    private Path folder;

    @Parameters(index = "1..*")
    private List<String> names = new ArrayList<>();

    @Option(names = "--again")
    private boolean again;

    @Option(names = "--record-only")
    private boolean recordOnly;

    @Option(names = "--warm-up")
    private int warmUpSeconds = 3;

    @Option(names = "--seconds")
    private int seconds = 6;

    @Override
    public String usage() {
        return "FOLDER [PROGRAM|KIND|first|second]... [--again|--record-only] [--warm-up SECONDS] [--seconds N]"
                + " - diagnose on planted problems and their mended twins; --again judges the kept recordings";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        parse(arguments);
        Files.createDirectories(folder);
        List<Score> scores = new ArrayList<>();
        for (Subject subject : Subject.ALL) {
            Run slow = new Run(checkout, folder, subject, false);
            Run twin = new Run(checkout, folder, subject, true);
            boolean chosen = names.isEmpty() || namesOf(subject).anyMatch(names::contains);
            if (!chosen) {
                continue;
            }
            if (again && !(slow.isRecorded() && twin.isRecorded())) {
                out.println(subject.name() + " is left out, since the folder lacks its recordings.");
                continue;
            }
            perform(slow);
            perform(twin);
            out.println(subject.name() + ": " + describe(slow.observed()) + "; mended, " + describe(twin.observed()));
            if (!recordOnly) {
                scores.add(Score.of(subject, slow.observed(), slow.answer(), twin.observed(), twin.answer()));
            }
        }
        if (recordOnly) {
            return true;
        }
        if (scores.isEmpty()) {
            throw new InputException(folder + " has no recordings of these programs. Run without --again first.");
        }
        for (Subject.Batch batch : Subject.Batch.values()) {
            print(
                    batch,
                    scores.stream()
                            .filter(score -> score.subject().batch() == batch)
                            .toList(),
                    out);
        }
        return Score.Totals.of(scores).meetTargets();
    }

    private void parse(List<String> arguments) {
        try {
            new CommandLine(this).parseArgs(arguments.toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            throw new InputException(e.getMessage() + ". Usage: problems " + usage());
        }
        if ((again && recordOnly) || seconds < 1 || warmUpSeconds < 0) {
            throw new InputException(
                    "Give --again or --record-only but not both, --seconds from 1, and --warm-up from 0.");
        }
        List<String> known = Subject.ALL.stream()
                .flatMap(ProblemsBenchmark::namesOf)
                .distinct()
                .sorted()
                .toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw new InputException(
                        "No program goes by " + name + ". Choose from " + String.join(", ", known) + ".");
            }
        }
    }

    private void perform(Run run) throws IOException, InterruptedException {
        if (again) {
            run.diagnoseAgain();
        } else {
            run.record(
                    recordOnly ? "record" : "diagnose", Duration.ofSeconds(warmUpSeconds), Duration.ofSeconds(seconds));
        }
    }

    private static Stream<String> namesOf(Subject subject) {
        return Stream.of(subject.name(), subject.kind(), word(subject.batch()));
    }

    private static void print(Subject.Batch batch, List<Score> scores, PrintStream out) {
        if (scores.isEmpty()) {
            return;
        }
        TextTable table = new TextTable(List.of(
                "Program",
                "Planted",
                "Reported first",
                "Right",
                "Reported for the twin",
                "Said, ms",
                "Gain, ms",
                "Within a third"));
        for (Score score : scores) {
            OptionalDouble said = score.saidMillis();
            table.add(List.of(
                    score.subject().name(),
                    score.subject().kind(),
                    score.problems().stream()
                            .findFirst()
                            .map(ProblemsBenchmark::describe)
                            .orElse("nothing"),
                    score.isFirst() ? "yes" : "NO",
                    (score.isFalseAlarm() ? "FALSE ALARM: " : "")
                            + (score.twinKinds().isEmpty() ? "nothing" : String.join(", ", score.twinKinds())),
                    said.isPresent() ? millis(said.getAsDouble()) : "none",
                    millis(score.gainMillis()),
                    !score.isWhollyMended() ? "partly mended" : score.gainFits() ? "yes" : "NO"));
        }
        out.println();
        table.print(out);
        Score.Totals totals = Score.Totals.of(scores);
        out.printf(
                "The %s programs: the planted problem is first, with its line, in %d of %d. Its kind is reported for %d of %d"
                        + " twins. The gain is within a third in %d of %d.%n",
                word(batch),
                totals.first(),
                totals.subjects(),
                totals.falseAlarms(),
                totals.subjects(),
                totals.gainsFit(),
                totals.whollyMended());
    }

    private static String describe(JsonNode problem) {
        int line = problem.path("line").asInt();
        return Score.kind(problem) + (line > 0 ? " at " + problem.path("file").asText() + ":" + line : "");
    }

    private static String describe(Run.Observed observed) {
        return observed.requests() + " requests of " + millis(observed.meanMillis()) + " ms";
    }

    private static String millis(double millis) {
        return String.format(Locale.ROOT, "%.2f", millis);
    }

    private static String word(Subject.Batch batch) {
        return batch.name().toLowerCase(Locale.ROOT);
    }
}
