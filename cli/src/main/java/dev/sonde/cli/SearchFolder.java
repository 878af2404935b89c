package dev.sonde.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.app.FileKinds;
import dev.sonde.cli.method.JunitTest;
import dev.sonde.cli.method.MethodSubject;
import dev.sonde.common.InputException;
import dev.sonde.common.io.OwnFiles;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.report.json.ResultJson;
import dev.sonde.report.page.Documents;
import dev.sonde.report.page.Page;
import dev.sonde.report.page.Sources;
import dev.sonde.search.contrast.MeanStacks;
import dev.sonde.search.explain.SearchFinding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The output folder of a search. Closing it hides the secrets in the log, so the target must have ended by then. */
final class SearchFolder implements AutoCloseable {
    private static final String RESULT = "result.json";
    private static final String REPORT = "report.html";
    private static final String SAVED_INPUTS =
            "((slow|finding|timeout)-\\d+|in-flight)(-\\d+)?\\.(har|input)|Finding[\\d_]+Test\\.java";

    private final Path dir;
    private final OwnFiles files;
    private final Consumer<String> warnings;
    private final Predicate<String> supplied;
    private final Set<String> placeholders = new TreeSet<>();
    private BiConsumer<Path, SavedInput> afterSaving = (file, input) -> {};
    private final LogSecrets logSecrets = new LogSecrets();
    private @Nullable Path log;
    private @Nullable Path report;

    /**
     * @param inputs the files that the search reads
     * @param supplied tells the placeholders that a replay fills by itself
     */
    SearchFolder(Path dir, List<Path> inputs, Predicate<String> supplied, Consumer<String> warnings) {
        this.supplied = supplied;
        this.dir = dir;
        this.warnings = warnings;
        this.files = new OwnFiles(dir, inputs, warnings);
        try {
            Files.createDirectories(dir);
            Files.delete(Files.createTempFile(dir, "probe", null));
        } catch (IOException e) {
            throw unusable(e);
        }
        // Scripts and the explorer find a result by this name, so it cannot take another.
        if (!files.isAvailable(RESULT) && !files.holdsUnnoted(RESULT, FileKinds.SEARCH_RESULT)) {
            throw new InputException(result() + " is not as a search wrote it, so it is left as it is."
                    + " Give --out another folder, or move the file.");
        }
    }

    /** {@code listener} gets each input, still with its secrets, and the file that it was saved in. */
    void afterSaving(BiConsumer<Path, SavedInput> listener) {
        afterSaving = listener;
    }

    /** For a launched server's output. */
    Path log() {
        if (log == null) {
            log = files.choose("target.log");
        }
        return log;
    }

    /** What is to be taken out of the log. */
    LogSecrets logSecrets() {
        return logSecrets;
    }

    /** The command that serves a method, from a class that is put into this folder. */
    List<String> command(MethodSubject subject) {
        Path classes = files.choose(".classes");
        List<String> command = subject.command(classes.toAbsolutePath());
        files.note(classes);
        return command;
    }

    /** Saves a finding's argument, and returns its test. */
    Path save(JunitTest tests, int number, SearchFinding finding) {
        files.write(
                files.choose("finding-" + number + ".input"),
                out -> out.write(tests.call().argument(finding.request())));
        Path file = files.choose(copy -> "Finding" + number + (copy == 1 ? "" : "_" + copy) + "Test.java");
        String source = tests.source(String.valueOf(file.getFileName()).replace(".java", ""), finding);
        return files.write(file, out -> out.write(source.getBytes(UTF_8)))
                .toAbsolutePath()
                .normalize();
    }

    Path result() {
        return dir.resolve(RESULT);
    }

    Path report() {
        if (report == null) {
            report = files.holdsUnnoted(REPORT, FileKinds.PAGE) ? dir.resolve(REPORT) : files.choose(REPORT);
        }
        return report;
    }

    Path save(MeanStacks sides) {
        return files.write(files.choose(MeanStacks.FILE), sides::writeTo)
                .toAbsolutePath()
                .normalize();
    }

    /** Saves the result, and makes the page from what has been saved, just as {@code sonde report} would. */
    void save(SearchJson result) {
        files.write(result(), out -> out.write((ResultJson.of(result) + "\n").getBytes(UTF_8)));
        try (Sources none = new Sources(List.of())) {
            byte[] page = Page.of(List.of(Documents.open(result(), none)));
            files.write(report(), stream -> stream.write(page));
        }
    }

    /** Removes an earlier search's inputs, which would otherwise pass for this one's, unless the user changed them. */
    void clearInputs() {
        try {
            files.remove(name -> name.matches(SAVED_INPUTS));
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    Path save(String name, SavedInput input) {
        Path file = files.choose(name + ".har").toAbsolutePath().normalize();
        placeholders.addAll(input.write(file, Instant.now()));
        files.note(file);
        afterSaving.accept(file, input);
        placeholders.removeIf(supplied);
        return file;
    }

    /** The environment variables that replaying the saved inputs needs. */
    Set<String> placeholders() {
        return placeholders;
    }

    @Override
    public void close() {
        if (log != null) {
            try {
                logSecrets.hideIn(log);
            } catch (InputException e) {
                warnings.accept(log + " may hold secrets, so do not share it. " + e.getMessage());
            }
            files.note(log);
        }
    }

    private InputException unusable(IOException e) {
        return new InputException("Cannot write to " + dir + " (" + e + "). Give --out a folder of yours.", e);
    }
}
