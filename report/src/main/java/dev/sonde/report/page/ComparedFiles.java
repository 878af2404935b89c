package dev.sonde.report.page;

import dev.sonde.common.InputException;
import dev.sonde.diff.Comparison;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * The profiles that a comparison names, as they are now. A new recording may have taken an old one's name.
 *
 * @param sides the files before, and those after
 */
public record ComparedFiles(List<List<Path>> sides, State state) {
    /** Whether they are the files that were compared. */
    public enum State {
        SAME,
        /** The result has no checksums. */
        UNCHECKED,
        CHANGED,
        MISSING
    }

    /** A profile that is not where it was is looked for in the folder, as after copying a CI job's files. */
    static ComparedFiles of(Comparison.Sides named, Path folder) {
        List<List<Path>> sides = List.of(files(named.before(), folder), files(named.after(), folder));
        List<String> saved = named.checksums();
        if (!sides.stream().allMatch(side -> !side.isEmpty() && side.stream().allMatch(Files::isRegularFile))) {
            return new ComparedFiles(sides, State.MISSING);
        }
        if (saved == null || saved.isEmpty()) {
            return new ComparedFiles(sides, State.UNCHECKED);
        }
        return new ComparedFiles(sides, saved.equals(checksums(sides)) ? State.SAME : State.CHANGED);
    }

    private static List<Path> files(List<String> names, Path folder) {
        return names.stream()
                .map(name -> Files.exists(folder.resolve(name)) ? folder.resolve(name) : Documents.beside(folder, name))
                .toList();
    }

    /** One for each file, side by side. It is empty for a pipe, which can be read only once. */
    public static List<String> checksums(List<List<Path>> sides) {
        return sides.stream()
                .flatMap(List::stream)
                .map(file -> Files.isRegularFile(file) ? checksum(file) : "")
                .toList();
    }

    private static String checksum(Path file) {
        CRC32C sum = new CRC32C();
        try (InputStream in = new CheckedInputStream(Files.newInputStream(file), sum)) {
            in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new InputException(file + " cannot be read (" + e.getMessage() + "). Check the path.", e);
        }
        return HexFormat.of().toHexDigits((int) sum.getValue());
    }
}
