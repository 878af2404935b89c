package dev.sonde.fleet.store;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Decides whether a folder may be a collector's: one that says so in {@code sonde-format}, or an empty one. */
final class FolderFormat {
    private static final int FORMAT = 1;
    private static final String FILE = "sonde-format";

    /** What the file system keeps, and what another collector writes while it starts on the same new folder. */
    private static final Pattern IN_A_NEW_FOLDER = Pattern.compile("lost\\+found|\\.[\\p{XDigit}-]{36}\\.partial");

    private FolderFormat() {}

    /** Creates and marks the folder if need be, and returns its real path. */
    static Path adopt(Path given, boolean openToOthers) throws IOException {
        if (Files.exists(given) && !Files.isDirectory(given)) {
            throw new InputException(given + " is a file. Give a folder for the collector's data.");
        }
        boolean isNew = !Files.exists(given);
        Path root = Files.createDirectories(given).toRealPath();
        if (isNew && !openToOthers) {
            closeToOthers(root);
        }
        // Listed first, since a collector that starts at the same time writes the format before anything else.
        Optional<String> foreign = DataFolder.list(root).stream()
                .map(entry -> String.valueOf(entry.getFileName()))
                .filter(IN_A_NEW_FOLDER.asMatchPredicate().negate())
                .findFirst();
        Path format = root.resolve(FILE);
        if (!Files.exists(format)) {
            if (foreign.isPresent()) {
                throw new InputException(given + " is not a collector's folder: it holds " + foreign.get() + ", and no "
                        + FILE + ". Give " + Setting.DATA + " a new or empty folder, such as "
                        + given.resolve("sonde-data") + ".");
            }
            DataFolder.write(format, (FORMAT + "\n").getBytes(StandardCharsets.UTF_8));
        }
        String found = Files.readString(format, StandardCharsets.ISO_8859_1).strip();
        if (!found.matches("\\d+")) {
            throw new InputException(format + " is damaged. If this Sonde wrote the folder, put the line " + FORMAT
                    + " into that file.");
        }
        if (!found.equals(Integer.toString(FORMAT))) {
            throw new InputException(given + " has the format '" + found + "', and this Sonde reads format " + FORMAT
                    + ". Use a newer Sonde, or another folder.");
        }
        return root;
    }

    /** The read token would mean little if every local user could read the files. */
    private static void closeToOthers(Path folder) {
        try {
            Set<PosixFilePermission> mode = new HashSet<>(Files.getPosixFilePermissions(folder));
            mode.removeAll(PosixFilePermissions.fromString("------rwx"));
            Files.setPosixFilePermissions(folder, mode);
        } catch (IOException | UnsupportedOperationException e) {
            // Some network file systems have no modes, and decide access when they are mounted.
        }
    }
}
