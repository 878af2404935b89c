package dev.sonde.cli;

import dev.sonde.app.FileKinds;
import dev.sonde.common.io.Outputs;
import dev.sonde.diff.ComparedRun;
import dev.sonde.diff.ComparedRunReader;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.Diff;
import dev.sonde.diff.DiffFinding;
import dev.sonde.diff.DiffOptions;
import dev.sonde.diff.DiffReport;
import dev.sonde.profile.Event;
import dev.sonde.profile.format.Profiles;
import dev.sonde.report.json.ResultJson;
import dev.sonde.report.page.Documents;
import dev.sonde.report.page.Page;
import dev.sonde.report.text.Printable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "diff",
        description = "Say what got slower, by how much, and how sure that is. Exits with 1 on a regression.",
        footer = {"", "Example:", "  sonde diff --before old-*.sonde --after new-*.sonde --detect 5%%"})
final class DiffCommand implements Callable<Integer> {
    @Option(
            names = "--before",
            arity = "1..*",
            required = true,
            paramLabel = "FILE",
            description = "Profiles of the old code, one for each run.")
    private List<Path> before;

    @Option(
            names = "--after",
            arity = "1..*",
            required = true,
            paramLabel = "FILE",
            description = "Profiles of the new code.")
    private List<Path> after;

    @Option(
            names = "--event",
            paramLabel = "NAME",
            description = "What to compare, such as cpu, wall, alloc or lock (default: that of the first file).")
    private @Nullable String event;

    @Option(names = "--warm-up", paramLabel = "D", description = "Leave out this much of the start of every profile.")
    private Duration warmUp = Duration.ZERO;

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            description = "Also write the result as a page, with a flame graph.")
    private @Nullable Path report;

    @Mixin
    private JudgingOptions judging;

    @Mixin
    private IncludeOptions include;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        DiffOptions options = judging.options(event, include.packages(), output);
        List<String> warnings = new ArrayList<>();
        List<Path> oldFiles = distinct(before, warnings);
        List<Path> newFiles = distinct(after, warnings);
        if (report != null) {
            Outputs.requireReplaceable(
                    report,
                    FileKinds.PAGE,
                    Stream.concat(before.stream(), after.stream()).toList());
        }
        boolean single = oldFiles.size() + newFiles.size() == 2;
        Comparison comparison =
                Diff.compare(read(oldFiles, single, warnings), read(newFiles, single, warnings), options);
        warnings.addAll(comparison.warnings());
        warnings.forEach(warning -> output.warn(Printable.line(warning)));
        DiffReport json = DiffReport.of(comparison, options, names(oldFiles), names(newFiles), warmUp, warnings);
        if (report != null) {
            String title =
                    oldFiles.get(0).getFileName() + " \u2192 " + newFiles.get(0).getFileName();
            byte[] page = Page.of(List.of(Documents.ofResult(ResultJson.of(json), title)));
            Outputs.replace(report, FileKinds.PAGE, stream -> stream.write(page));
        }
        return judging.print(json, options, first -> more(first, newFiles.get(0), comparison), output);
    }

    private static List<String> more(DiffFinding finding, Path file, Comparison comparison) {
        List<String> words = new ArrayList<>(List.of("sonde", "top", file.toString()));
        DiffFinding.Timing timing = finding.timing();
        if (timing == null) {
            Event sampled = finding.place() == DiffFinding.Place.ALLOC ? Event.ALLOC : comparison.event();
            words.addAll(List.of("--event", sampled.name(), "--method", finding.method()));
        } else {
            words.addAll(List.of("--use-case", finding.useCase()));
            if (finding.place() == DiffFinding.Place.LATENCY && !timing.what().equals("mean")) {
                words.add("--slow");
            }
        }
        return words;
    }

    private static List<String> names(List<Path> files) {
        return files.stream().map(file -> file.toAbsolutePath().toString()).toList();
    }

    /** A file named twice would pass for two runs that agree perfectly. */
    private static List<Path> distinct(List<Path> files, List<String> warnings) {
        Set<Path> seen = new HashSet<>();
        List<Path> distinct = new ArrayList<>();
        for (Path file : files) {
            if (seen.add(file.toAbsolutePath().normalize())) {
                distinct.add(file);
            } else {
                warnings.add(file + " is named twice on one side, and counts once.");
            }
        }
        return distinct;
    }

    private List<ComparedRun> read(List<Path> files, boolean keepBlocks, List<String> warnings) {
        List<ComparedRun> runs = new ArrayList<>();
        for (Path file : files) {
            output.detail("Reading " + Printable.line(file.toString()));
            ComparedRunReader reader = new ComparedRunReader(warmUp);
            ComparedRun run = reader.finish(file.toString(), Profiles.read(file, reader));
            run.info().warnings().stream()
                    .filter(warning -> !warnings.contains(warning))
                    .forEach(warnings::add);
            runs.add(keepBlocks ? run : run.withoutBlocks());
        }
        return runs;
    }
}
