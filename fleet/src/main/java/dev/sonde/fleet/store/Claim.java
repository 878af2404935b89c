package dev.sonde.fleet.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A file that no other collector works on, until this one closes it or dies. */
public final class Claim implements AutoCloseable {
    /** POSIX drops a process's lock when any of its channels to that file closes, so a second one is never opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    final Path file;
    final FileChannel channel;

    private Claim(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Null if another holds the file, or if it is missing and not to be created. */
    public static @Nullable Claim attempt(Path file, boolean create) throws IOException {
        return attempt(file, file, create);
    }

    /** A new file, which gets its name only once it is held. */
    static Claim create(Path file) throws IOException {
        Path unnamed = file.resolveSibling("." + file.getFileName() + ".partial");
        Claim claim = attempt(file, unnamed, true);
        if (claim == null) {
            throw new IOException(unnamed + " cannot be locked");
        }
        try {
            Files.move(unnamed, file, StandardCopyOption.ATOMIC_MOVE);
            Folder.sync(file.resolveSibling("."));
            return claim;
        } catch (IOException e) {
            claim.close();
            throw e;
        }
    }

    private static @Nullable Claim attempt(Path file, Path presentName, boolean create) throws IOException {
        if (!HELD.add(file)) {
            return null;
        }
        FileChannel channel = null;
        Claim claim = null;
        try {
            channel = FileChannel.open(
                    presentName,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    create ? StandardOpenOption.CREATE : StandardOpenOption.WRITE);
            claim = channel.tryLock() == null ? null : new Claim(file, channel);
            return claim;
        } catch (NoSuchFileException e) {
            if (create) {
                throw e;
            }
            return null;
        } finally {
            if (claim == null) {
                if (channel != null) {
                    channel.close();
                }
                HELD.remove(file);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            HELD.remove(file);
        }
    }
}
