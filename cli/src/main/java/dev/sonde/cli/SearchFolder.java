package dev.sonde.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.cli.method.JunitTest;
import dev.sonde.core.InputException;
import dev.sonde.core.io.Outputs;
import dev.sonde.explorer.Documents;
import dev.sonde.explorer.Page;
import dev.sonde.explorer.Sources;
import dev.sonde.search.contrast.Sides;
import dev.sonde.search.explain.Finding;
import dev.sonde.search.replay.SavedInput;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The output folder of a search. */
final class SearchFolder {
    private static final String SAVED_INPUTS =
            "(slow|finding|timeout)-\\d+\\.har|in-flight\\.har|Finding\\d+Test\\.java|finding-\\d+\\.input";

    private final Path dir;
    private final Predicate<String> supplied;
    private final Set<String> placeholders = new TreeSet<>();

    /** {@code supplied} tells the placeholders that a replay fills by itself. */
    SearchFolder(Path dir, Predicate<String> supplied) {
        this.supplied = supplied;
        this.dir = dir;
        try {
            Files.createDirectories(dir);
            Files.delete(Files.createTempFile(dir, "probe", null));
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    Path log() {
        return dir.resolve("target.log");
    }

    /** For the class that serves a method. */
    Path classes() {
        return dir.resolve(".classes").toAbsolutePath();
    }

    /** Saves a finding's argument, and returns its test. */
    Path save(JunitTest tests, int number, Finding finding) {
        Outputs.replace(
                dir.resolve("finding-" + number + ".input"),
                out -> out.write(tests.call().argument(finding.request())));
        Path file = dir.resolve(JunitTest.className(number) + ".java")
                .toAbsolutePath()
                .normalize();
        String source = tests.source(number, finding);
        Outputs.replace(file, out -> out.write(source.getBytes(UTF_8)));
        return file;
    }

    Path result() {
        return dir.resolve("result.json");
    }

    Path report() {
        return dir.resolve("report.html");
    }

    void save(Sides sides) {
        Outputs.replace(dir.resolve(Sides.FILE), sides::writeTo);
    }

    /** Makes the page from what has been saved, just as {@code sonde report} would. */
    void writeReport() {
        try (Sources none = new Sources(List.of())) {
            byte[] page = Page.of(List.of(Documents.open(result(), none)));
            Outputs.replace(report(), stream -> stream.write(page));
        }
    }

    /** Removes an earlier search's inputs, which would otherwise pass for this one's. */
    void clearInputs() {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(dir)) {
            for (Path file : files) {
                if (file.getFileName().toString().matches(SAVED_INPUTS)) {
                    Files.delete(file);
                }
            }
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    Path save(String name, SavedInput input) {
        Path file = dir.resolve(name + ".har").toAbsolutePath().normalize();
        placeholders.addAll(input.write(file, Instant.now()));
        placeholders.removeIf(supplied);
        return file;
    }

    /** The environment variables that replaying the saved inputs needs. */
    Set<String> placeholders() {
        return placeholders;
    }

    private InputException unusable(IOException e) {
        return new InputException("Cannot write to " + dir + " (" + e + "). Give --out a folder of yours.", e);
    }
}
