package dev.sonde.agent.control;

import dev.sonde.agent.resources.FreeSpace;
import dev.sonde.wire.Protocol;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The file of the option {@code file}. Opening it loses nothing that was there, such as the recording of a crashed run. */
final class JournalFile {
    /** A crash loop may leave this many recordings of one name, and then no further one is made. */
    private static final int MAX_NUMBER = 10_000;

    /** The recording ends while its disk still has this much above the host's reserve, which is room for a batch. */
    private static final long LEAST_ROOM_BYTES = 1 << 20;

    private final Path path;

    /** Tells the file from one that another JVM has put in its place. */
    private final @Nullable Object key;

    private boolean created;

    /** Where the earlier recording of this name went. */
    private @Nullable Path earlier;

    private JournalFile(Path path) throws IOException {
        this.path = path;
        this.key = keyOf(path);
    }

    private static @Nullable Object keyOf(Path path) throws IOException {
        return Files.isRegularFile(path)
                ? Files.readAttributes(path, BasicFileAttributes.class).fileKey()
                : null;
    }

    Path path() {
        return path;
    }

    /**
     * Takes the name. An earlier recording moves to a numbered one, so that {@code run.sonde} becomes {@code run.1.sonde}.
     * A file of another kind stays where it is, and the new recording gets the numbered name.
     */
    static JournalFile claim(Path wanted) throws IOException {
        if (Files.exists(wanted) && (!Files.isRegularFile(wanted) || Files.size(wanted) == 0)) {
            return new JournalFile(wanted);
        }
        Path file = Files.exists(wanted) ? wanted.toRealPath() : wanted;
        new JournalFile(file).requireRoom();
        Path earlier = null;
        if (Files.exists(file) && isJournal(file)) {
            try {
                earlier = Files.move(file, numbered(file));
            } catch (NoSuchFileException | FileAlreadyExistsException movedByAnotherJvm) {
                // Whichever JVM creates the file next has the name.
            }
        }
        while (true) {
            try {
                JournalFile claimed = new JournalFile(
                        Files.createFile(Files.exists(file, LinkOption.NOFOLLOW_LINKS) ? numbered(file) : file));
                claimed.created = true;
                claimed.earlier = claimed.path.equals(file) ? earlier : null;
                return claimed;
            } catch (FileAlreadyExistsException takenByAnotherJvm) {
                // The next number is tried.
            }
        }
    }

    /** Undoes {@link #claim} and what was written since, for a recording that did not start. */
    void giveBack() {
        try {
            if (key == null || !key.equals(keyOf(path))) {
                return;
            }
            if (created) {
                Files.delete(path);
            } else {
                Files.write(path, new byte[0]);
            }
            if (earlier != null) {
                Files.move(earlier, path);
            }
        } catch (IOException takenByAnotherJvm) {
            // The reason why the recording did not start matters more.
        }
    }

    private static boolean isJournal(Path file) throws IOException {
        // Without the version, which is the mark's last byte.
        String mark = Protocol.JOURNAL.substring(0, Protocol.JOURNAL.length() - 1);
        try (InputStream raw = new FileInputStream(file.toFile());
                InputStream in = new GZIPInputStream(raw)) {
            return mark.equals(new String(in.readNBytes(mark.length()), StandardCharsets.ISO_8859_1));
        } catch (ZipException | EOFException ofAnotherKind) {
            return false;
        }
    }

    private static Path numbered(Path file) throws IOException {
        String name = file.getFileName().toString();
        int ending = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
        for (int number = 1; number <= MAX_NUMBER; number++) {
            Path other = file.resolveSibling(name.substring(0, ending) + "." + number + name.substring(ending));
            if (!Files.exists(other, LinkOption.NOFOLLOW_LINKS)) {
                return other;
            }
        }
        throw new IOException("there are 10,000 earlier recordings beside " + file + "; remove some");
    }

    /** Not a channel, which an interrupt would close. */
    OutputStream open() throws IOException {
        return new FileOutputStream(path.toFile(), true);
    }

    /** Throws when writing on would take the room that is left for the host. A pipe or device has no such limit. */
    void requireRoom() throws IOException {
        Path folder = path.resolveSibling(".");
        if (!Files.isDirectory(folder)) {
            throw new IOException("the folder of " + path + " does not exist");
        }
        if ((!Files.exists(path) || Files.isRegularFile(path)) && FreeSpace.spare(folder) < LEAST_ROOM_BYTES) {
            throw new IOException("the disk of " + path + " is nearly full");
        }
    }
}
