package dev.sonde.app.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.app.FileKinds;
import dev.sonde.app.method.JunitTest;
import dev.sonde.app.method.MethodSubject;
import dev.sonde.common.InputException;
import dev.sonde.common.io.OwnFiles;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.report.json.ResultJson;
import dev.sonde.report.page.Documents;
import dev.sonde.report.page.Page;
import dev.sonde.search.SearchFiles;
import dev.sonde.search.SearchResult;
import dev.sonde.search.contrast.MeanStacks;
import dev.sonde.search.explain.LeastInput;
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

/** The output folder of a search. Closing it notes the log as Sonde's own, so the target must have ended by then. */
final class SearchFolder implements SearchFiles, AutoCloseable {
    private static final String RESULT = "result.json";
    private static final String REPORT = "report.html";
    private static final String SAVED_INPUTS =
            "((slow|finding|timeout)-\\d+|in-flight)(-\\d+)?\\.(har|input)|Finding[\\d_]+Test\\.java";

    private final Path dir;
    private final OwnFiles files;

    private final Predicate<String> supplied;
    private final Set<String> placeholders = new TreeSet<>();

    private List<String> replayFlags = List.of();
    private @Nullable JunitTest tests;
    private boolean cleared;
    private BiConsumer<Path, SavedInput> afterSaving = (file, input) -> {};
    private @Nullable Path log;
    private @Nullable Path report;

    /**
     * @param inputs the files that the search reads
     * @param supplied tells the placeholders that a replay fills by itself
     */
    SearchFolder(Path dir, List<Path> inputs, Predicate<String> supplied, Consumer<String> warnings) {
        this.supplied = supplied;
        this.dir = dir;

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

    /** For a search of a server. {@code listener} gets each input, still with its secrets, and the file that it was saved in. */
    void prepareReplays(List<String> flags, BiConsumer<Path, SavedInput> listener) {
        replayFlags = flags;
        afterSaving = listener;
    }

    /** For a search of a method. */
    void prepareTests(JunitTest writer) {
        tests = writer;
    }

    /** For a launched server's output. */
    Path log() {
        if (log == null) {
            log = files.choose("target.log");
        }
        return log;
    }

    /** The command that serves a method, from a class that is put into this folder. */
    List<String> command(MethodSubject subject) {
        Path classes = files.choose(".classes");
        List<String> command = subject.command(classes.toAbsolutePath());
        files.note(classes);
        return command;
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

    @Override
    public String save(String name, SavedInput input) {
        clearInputs();
        Path file = files.choose(name + ".har").toAbsolutePath().normalize();
        placeholders.addAll(input.write(file, Instant.now()));
        files.note(file);
        afterSaving.accept(file, input);
        return file.toString();
    }

    /** Saves the finding's argument too. */
    @Override
    public @Nullable String saveTest(int finding, String method, LeastInput input) {
        if (tests == null) {
            return null;
        }
        byte[] argument = tests.call().argument(input.request());
        Path file = files.choose(copy -> "Finding" + finding + (copy == 1 ? "" : "_" + copy) + "Test.java");
        String source = tests.source(String.valueOf(file.getFileName()).replace(".java", ""), method, input);
        files.write(files.choose("finding-" + finding + ".input"), out -> out.write(argument));
        return absolute(files.write(file, out -> out.write(source.getBytes(UTF_8))));
    }

    @Override
    public SearchResult.Saved finish(MeanStacks stacks) {
        clearInputs();
        Path stacksFile = files.write(files.choose(MeanStacks.FILE), stacks::writeTo);
        placeholders.removeIf(supplied);
        return new SearchResult.Saved(List.copyOf(placeholders), replayFlags, absolute(report()), absolute(stacksFile));
    }

    /** Saves the result, and makes the page from what has been saved, just as {@code sonde report} would. */
    void saveResult(SearchResult result) {
        files.write(result(), out -> out.write((ResultJson.of(result) + "\n").getBytes(UTF_8)));
        byte[] page = Page.of(List.of(Documents.open(result())));
        files.write(report(), stream -> stream.write(page));
    }

    /**
     * Removes an earlier search's inputs, which would otherwise pass for this one's, unless the user changed them. That
     * waits until there is something to save, so that a search that fails leaves the earlier results whole.
     */
    private void clearInputs() {
        try {
            if (!cleared) {
                files.remove(name -> name.matches(SAVED_INPUTS));
            }
            cleared = true;
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private static String absolute(Path file) {
        return file.toAbsolutePath().normalize().toString();
    }

    @Override
    public void close() {
        if (log != null) {

            files.note(log);
        }
    }

    private InputException unusable(IOException e) {
        return new InputException("Cannot write to " + dir + " (" + e + "). Give --out a folder of yours.", e);
    }
}
