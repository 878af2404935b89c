package dev.sonde.agent.resources;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Creates files and folders under new names, for this user alone. The JDK's temporary files would do, but they start its
 * security providers, which then take a tenth of the agent's share of a small heap. Neither method follows a link or takes
 * over what exists.
 */
public final class PrivateFiles {
    private PrivateFiles() {}

    public static Path newFile(Path folder, String prefix, String suffix) throws IOException {
        return Files.createFile(
                folder.resolve(prefix + number() + suffix),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }

    static Path newFolder(Path folder, String prefix) throws IOException {
        return Files.createDirectory(
                folder.resolve(prefix + number()),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    private static long number() {
        return ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
    }
}
