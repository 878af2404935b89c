package dev.sonde.fleet.store;

import dev.sonde.common.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** DuckDB's use of the temporary folder: its driver unpacks a library there, and large queries spill there. */
final class TemporaryFolder {
    /** The least of the library's builds for Linux and macOS is larger, so with less it would only fill the disk. */
    private static final long LEAST_FREE_BYTES = 50_000_000;

    private TemporaryFolder() {}

    private static Path path() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** Only its owner can enter it, whereas a folder that DuckDB creates is open to all. */
    static Path createSpillFolder() {
        try {
            Path spill = Files.createTempDirectory(path(), "sonde-spill-");
            spill.toFile().deleteOnExit();
            long free = DiskSpace.of(spill).freeBytes();
            if (free < LEAST_FREE_BYTES) {
                throw new IOException("No space left on device for its library: " + free / 1_000_000 + " MB are free");
            }
            return spill;
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    static InputException unusable(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return new InputException(
                "DuckDB cannot start from the temporary folder " + path() + " (" + root + "). It unpacks a library"
                        + " there, so the folder needs 110 MB free and must allow programs to run. Make room, or name"
                        + " another with SONDE_OPTS=-Djava.io.tmpdir=DIR.",
                failure);
    }

    /**
     * Removes the library's file once it is loaded, since every collector that is killed would leave one. Linux lists
     * the files that this process has mapped, which tells its own copy from another program's.
     */
    static void removeUnpackedLibrary() {
        try {
            String prefix = path().toRealPath().resolve("libduckdb_java").toString();
            List<String> mappings = Files.readAllLines(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1);
            for (String mapping : mappings) {
                String file = mapping.substring(Math.max(0, mapping.indexOf('/')));
                if (file.startsWith(prefix) && file.substring(prefix.length()).matches("\\d+\\.so")) {
                    Files.deleteIfExists(Path.of(file));
                }
            }
        } catch (IOException notLinux) {
            // The driver removes it when the JVM exits.
        }
    }
}
