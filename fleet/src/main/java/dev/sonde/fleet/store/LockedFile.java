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

/** An open file with an exclusive lock, so that no other collector works on it until this one closes it or dies. */
public final class LockedFile implements AutoCloseable {
    /** POSIX drops a process's lock when any of its channels to that file closes, so a second one is never opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    final Path file;
    final FileChannel channel;

    private LockedFile(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Null if another holds the file, or if it is missing and not to be created. */
    public static @Nullable LockedFile attempt(Path file, boolean create) throws IOException {
        return attempt(file, file, create);
    }

    /** A new file, which gets its name only once it is held. */
    static LockedFile create(Path file) throws IOException {
        Path unnamed = file.resolveSibling("." + file.getFileName() + ".partial");
        LockedFile lock = attempt(file, unnamed, true);
        if (lock == null) {
            throw new IOException(unnamed + " cannot be locked");
        }
        try {
            Files.move(unnamed, file, StandardCopyOption.ATOMIC_MOVE);
            DataFolder.sync(file.resolveSibling("."));
            return lock;
        } catch (IOException e) {
            lock.close();
            throw e;
        }
    }

    private static @Nullable LockedFile attempt(Path file, Path presentName, boolean create) throws IOException {
        if (!HELD.add(file)) {
            return null;
        }
        FileChannel channel = null;
        LockedFile lock = null;
        try {
            channel = FileChannel.open(
                    presentName,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    create ? StandardOpenOption.CREATE : StandardOpenOption.WRITE);
            lock = channel.tryLock() == null ? null : new LockedFile(file, channel);
            return lock;
        } catch (NoSuchFileException e) {
            if (create) {
                throw e;
            }
            return null;
        } finally {
            if (lock == null) {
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
