package dev.sonde.app.profile;

import dev.sonde.app.FileKinds;
import dev.sonde.app.Progress;
import dev.sonde.common.io.Outputs;
import dev.sonde.diff.ComparedRun;
import dev.sonde.diff.ComparedRunReader;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.Diff;
import dev.sonde.diff.DiffFinding;
import dev.sonde.diff.DiffOptions;
import dev.sonde.profile.Event;
import dev.sonde.profile.format.Profiles;
import dev.sonde.report.Answer;
import dev.sonde.report.diff.DiffWords;
import dev.sonde.report.page.ComparedFiles;
import dev.sonde.report.page.ComparisonDocument;
import dev.sonde.report.page.Page;
import dev.sonde.report.page.PageDocument;
import dev.sonde.report.text.Printable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the profiles of old code with those of new code. */
public final class DiffOperation {
    /**
     * What to compare.
     *
     * @param warmUp how much of the start of every profile is left out
     * @param page where to write the result as a page too, if anywhere
     */
    public record Options(
            List<Path> before,
            List<Path> after,
            DiffOptions judging,
            Duration warmUp,
            @Nullable Path page) {}

    private DiffOperation() {}

    public static Answer<Comparison> run(Options options, Progress progress) {
        List<String> warnings = new ArrayList<>();
        List<Path> before = distinct(options.before, warnings);
        List<Path> after = distinct(options.after, warnings);
        if (options.page != null) {
            Outputs.requireReplaceable(
                    options.page,
                    FileKinds.PAGE,
                    Stream.concat(before.stream(), after.stream()).toList());
        }
        boolean single = before.size() + after.size() == 2;
        Comparison found = Diff.compare(
                read(before, options.warmUp, single, warnings, progress),
                read(after, options.warmUp, single, warnings, progress),
                options.judging);
        warnings.addAll(found.warnings());
        warnings.forEach(progress::warn);
        List<String> checksums = ComparedFiles.checksums(List.of(before, after));
        Comparison comparison =
                found.with(new Comparison.Sides(names(before), names(after), options.warmUp.toNanos() / 1e9, warnings)
                        .withChecksums(checksums));
        if (options.page != null) {
            String title =
                    before.get(0).getFileName() + " \u2192 " + after.get(0).getFileName();
            ComparisonDocument content = ComparisonDocument.of(comparison, Path.of(""));
            byte[] page = Page.of(List.of(new PageDocument("diff", title, content, warnings)));
            Outputs.replace(options.page, FileKinds.PAGE, stream -> stream.write(page));
        }
        return new DiffWords(comparison).answer(finding -> showing(finding, after.get(0), comparison));
    }

    private static List<String> showing(DiffFinding finding, Path file, Comparison comparison) {
        List<String> words = new ArrayList<>(List.of("sonde", "top", file.toString()));
        DiffFinding.Timing timing = finding.timing();
        if (timing == null) {
            String event = finding.place() == DiffFinding.Place.ALLOC
                    ? Event.ALLOC.name()
                    : comparison.basis().event();
            words.addAll(List.of("--event", event, "--method", finding.method()));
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

    private static List<ComparedRun> read(
            List<Path> files, Duration warmUp, boolean keepBlocks, List<String> warnings, Progress progress) {
        List<ComparedRun> runs = new ArrayList<>();
        for (Path file : files) {
            progress.detail("Reading " + Printable.line(file.toString()));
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
