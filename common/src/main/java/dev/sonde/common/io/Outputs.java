package dev.sonde.common.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.sonde.common.InputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Writes output files so that a failure leaves what was there before. A file that the user names is replaced only by
 * one of the same {@link Kind}. Where the name is Sonde's choice, {@link OwnFiles} decides.
 */
public final class Outputs {
    /** Writes a file's content to a stream that is not buffered. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /**
     * A kind of file, told from the content.
     *
     * @param name as in "run.txt is not a recording"
     */
    public record Kind(String name, Predicate<Path> recognises) {
        /** False for a file that cannot be read. */
        public boolean includes(Path file) {
            try {
                return recognises.test(file);
            } catch (InputException unreadable) {
                return false;
            }
        }
    }

    /** Linux follows at most this many links in one path. */
    private static final int MAX_LINKS = 40;

    private static final Pattern DESCRIPTOR = Pattern.compile("/dev/std(out|err)|(/dev|/proc/[^/]+)/fd/\\d+");

    private Outputs() {}

    /** Refuses an output that cannot be written, is being read, or holds something of another kind. It changes nothing. */
    public static void requireReplaceable(Path file, Kind kind, List<Path> inputs) {
        requireNoFolder(file);
        try {
            if (Files.isRegularFile(file) && isAmong(file, inputs)) {
                throw new InputException(file + " is an input itself. Choose another name for the output.");
            }
            if (isStream(file)) {
                return;
            }
            Path target = target(file);
            Path folder = target.resolveSibling(".");
            if (!Files.isDirectory(folder)) {
                throw new NoSuchFileException(folder.toString());
            }
            if (!Files.isWritable(folder) || (Files.exists(target) && !Files.isWritable(target))) {
                throw new AccessDeniedException(file.toString());
            }
            if (Files.exists(target) && Files.size(target) > 0 && !kind.includes(target)) {
                throw new InputException(file + " exists and is not " + kind.name
                        + ", so it is left as it is. Choose another name for the output, or remove the file.");
            }
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    static boolean isAmong(Path file, List<Path> others) throws IOException {
        for (Path other : others) {
            if (Files.exists(other) && Files.isSameFile(other, file)) {
                return true;
            }
        }
        return false;
    }

    /** Writes the file that the user named. Its kind is checked again, since the work may have taken long. */
    public static void replace(Path file, Kind kind, Content content) {
        requireReplaceable(file, kind, List.of());
        replace(file, content);
    }

    /**
     * Writes a file that is known to be replaceable. It is replaced once the content is complete. A pipe or device is
     * written as it goes.
     */
    public static void replace(Path file, Content content) {
        requireNoFolder(file);
        try {
            if (isStream(file)) {
                try (OutputStream out = open(file)) {
                    content.writeTo(out);
                }
            } else {
                replaceFile(target(file), content);
            }
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    /** Opens a file that is written as it goes. It appends, so nothing that is there is lost. */
    public static OutputStream open(Path file) throws IOException {
        return Files.newOutputStream(file, CREATE, APPEND);
    }

    /**
     * Where to write an output that grows for a long time and is useful even when cut short: the file itself if it
     * holds nothing, and else a new file beside it, for {@link #promote} to put in its place.
     */
    public static Path draft(Path file) {
        try {
            if (isStream(file) || !Files.exists(file) || Files.size(file) == 0) {
                return file;
            }
            Path target = Files.isSymbolicLink(file) ? target(file) : file;
            String name = OwnFiles.withSuffix(String.valueOf(target.getFileName()), ".new");
            for (int number = 1; ; number++) {
                try {
                    Path draft = target.resolveSibling(OwnFiles.numbered(name, number));
                    createLike(draft, target);
                    return draft;
                } catch (FileAlreadyExistsException taken) {
                    // The next number is tried.
                }
            }
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    /** Puts a finished {@link #draft} in the file's place. */
    public static void promote(Path draft, Path file) {
        try {
            if (!draft.equals(file)) {
                Files.move(draft, target(file), ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw new InputException(
                    "Cannot replace " + file + " (" + e.getMessage() + "). The new one is in " + draft + ".", e);
        }
    }

    /** Removes a {@link #draft} to which nothing was written. */
    public static void dropIfEmpty(Path draft, Path file) {
        try {
            if (!draft.equals(file) && Files.exists(draft) && Files.size(draft) == 0) {
                Files.delete(draft);
            }
        } catch (IOException e) {
            // An empty file that stays is no reason to hide why the work failed.
        }
    }

    private static void requireNoFolder(Path file) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + " is a folder. Name a file in it.");
        }
    }

    private static InputException cannotWrite(Path file, IOException cause) {
        String why = cause instanceof NoSuchFileException
                ? ": its folder does not exist. Create it first."
                : cause instanceof AccessDeniedException
                        ? " as this user. Check its permissions and its folder's."
                        : " (" + cause.getMessage() + "). Check the path and the free space.";
        return new InputException("Cannot write " + file + why, cause);
    }

    /**
     * Whether it must be written in place. A name such as {@code /dev/stdout} may lead to a regular file that the shell
     * holds open, and replacing that file would lose the output.
     */
    private static boolean isStream(Path file) throws IOException {
        return Files.exists(file) && (!Files.isRegularFile(file) || isDescriptor(target(file)));
    }

    private static boolean isDescriptor(Path file) {
        return DESCRIPTOR.matcher(file.normalize().toString()).matches();
    }

    /** Where links lead, whether or not a file is there. They are followed no further than to a descriptor's name. */
    private static Path target(Path file) throws IOException {
        Path target = file.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target) && !isDescriptor(target); links++) {
            if (links == MAX_LINKS) {
                throw new IOException("its links form a loop");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    private static void replaceFile(Path file, Content content) throws IOException {
        if (Files.exists(file) && !Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        // Not createTempFile, whose mode ignores the umask.
        Path partial = file.resolveSibling(
                ".sonde-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".partial");
        partial.toFile().deleteOnExit();
        try {
            createLike(partial, file);
            try (OutputStream out = Files.newOutputStream(partial)) {
                content.writeTo(out);
            }
            Files.move(partial, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** Creates a file that is at no moment open to more users than the one that it will replace. */
    private static void createLike(Path file, Path model) throws IOException {
        if (Files.exists(model)
                && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Set<PosixFilePermission> mode = Files.getPosixFilePermissions(model);
            Files.createFile(file, PosixFilePermissions.asFileAttribute(mode));
            // The umask may have taken some away.
            Files.setPosixFilePermissions(file, mode);
        } else {
            Files.createFile(file);
        }
    }
}
