package dev.sonde.core.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.sonde.core.InputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Writes output files so that a failure leaves what was there before. */
public final class Outputs {
    /** Writes a file's content to a stream that is not buffered. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private Outputs() {}

    /** Refuses to write over what is being read. */
    public static void requireApart(Path out, List<Path> inputs) {
        try {
            for (Path input : inputs) {
                if (Files.isRegularFile(out) && Files.exists(input) && Files.isSameFile(input, out)) {
                    throw new InputException(out + " is an input itself. Choose another name for the output.");
                }
            }
        } catch (IOException e) {
            throw new InputException("Cannot write " + out + " (" + e.getMessage() + "). Check the path.", e);
        }
    }

    /** A file is replaced once its content is complete. A pipe or device is written as it goes. */
    public static void replace(Path file, Content content) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + " is a folder. Name a file in it.");
        }
        try {
            if (isStream(file)) {
                try (OutputStream out = Files.newOutputStream(file, APPEND)) {
                    content.writeTo(out);
                }
            } else {
                replaceFile(Files.exists(file) ? file.toRealPath() : file, content);
            }
        } catch (NoSuchFileException e) {
            throw new InputException("Cannot write " + file + ": its folder does not exist. Create it first.", e);
        } catch (AccessDeniedException e) {
            throw new InputException(
                    "Cannot write " + file + " as this user. Check its permissions and its folder's.", e);
        } catch (IOException e) {
            throw new InputException(
                    "Cannot write " + file + " (" + e.getMessage() + "). Check the path and the free space.", e);
        }
    }

    /** A descriptor's name may lead to a regular file, which the shell has open and must not lose. */
    private static boolean isStream(Path file) {
        return Files.exists(file)
                && (!Files.isRegularFile(file) || file.startsWith("/dev/stdout") || file.startsWith("/dev/fd"));
    }

    private static void replaceFile(Path file, Content content) throws IOException {
        boolean exists = Files.exists(file);
        if (exists && !Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        // Not createTempFile, whose mode ignores the umask.
        Path partial = file.resolveSibling(
                ".sonde-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".partial");
        partial.toFile().deleteOnExit();
        try {
            try (OutputStream out = Files.newOutputStream(partial, CREATE_NEW)) {
                if (exists && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    Files.setPosixFilePermissions(partial, Files.getPosixFilePermissions(file));
                }
                content.writeTo(out);
            }
            Files.move(partial, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
