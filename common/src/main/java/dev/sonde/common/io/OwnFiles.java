package dev.sonde.common.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * The files in a folder whose names Sonde chooses. It replaces or removes one only if {@link Checksums} shows that it
 * wrote it and that nobody has changed it. Anything else is kept, and Sonde takes the next name.
 */
public final class OwnFiles {
    private final Path folder;
    private final List<Path> inputs;
    private final Consumer<String> warnings;

    /**
     * @param inputs what the command reads, which is kept even if Sonde wrote it
     * @param warnings gets a sentence whenever another name is taken
     */
    public OwnFiles(Path folder, List<Path> inputs, Consumer<String> warnings) {
        this.folder = folder;
        this.inputs = inputs;
        this.warnings = warnings;
    }

    /** Where a file or folder of this name may be written: {@code a.log}, or else {@code a-2.log} and so on. */
    public Path choose(String name) {
        return choose(number -> numbered(name, number));
    }

    /** The first of the names, counted from 1, that is free or Sonde's. Call {@link #note} once it is written. */
    public Path choose(IntFunction<String> names) {
        int number = 1;
        while (!isAvailable(names.apply(number))) {
            number++;
        }
        Path chosen = folder.resolve(names.apply(number));
        if (number > 1) {
            warnings.accept(folder.resolve(names.apply(1))
                    + " is kept, since it is an input, was changed, or is not known to be Sonde's. Writing " + chosen
                    + " instead.");
        }
        return chosen;
    }

    /** Whether nothing has this name, or only something that Sonde may replace. */
    public boolean isAvailable(String name) {
        Path entry = folder.resolve(name);
        if (!Files.exists(entry, NOFOLLOW_LINKS)) {
            return true;
        }
        String noted = Checksums.read(folder).get(name);
        try {
            return noted != null && !Outputs.isAmong(entry, inputs) && noted.equals(Checksums.of(entry));
        } catch (IOException unprovable) {
            return false;
        }
    }

    /** Whether a file of this kind has the name, and no checksum says that it has changed. */
    public boolean holdsUnnoted(String name, Outputs.Kind kind) {
        Path file = folder.resolve(name);
        return Files.isRegularFile(file, NOFOLLOW_LINKS)
                && !Checksums.read(folder).containsKey(name)
                && kind.includes(file);
    }

    /** Notes that Sonde wrote a chosen file or folder, as it is now. It does nothing if there is none. */
    public void note(Path chosen) {
        Checksums.add(folder, String.valueOf(chosen.getFileName()));
    }

    /** Writes and notes a chosen file. */
    public Path write(Path chosen, Outputs.Content content) {
        Outputs.replace(chosen, content);
        note(chosen);
        return chosen;
    }

    /** Removes the files with such names that are Sonde's. */
    public void remove(Predicate<String> names) throws IOException {
        for (String name : Checksums.read(folder).keySet()) {
            if (names.test(name) && isAvailable(name)) {
                Files.deleteIfExists(folder.resolve(name));
            }
        }
    }

    static String numbered(String name, int number) {
        return number == 1 ? name : withSuffix(name, "-" + number);
    }

    /** The suffix goes before the extension. */
    static String withSuffix(String name, String suffix) {
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(0, dot) + suffix + name.substring(dot) : name + suffix;
    }
}
