package dev.sonde.agent.resources;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * A private folder for files that need a name. Its agent holds a lock on a file in it. The kernel drops the lock when the
 * JVM is killed, and so the next agent can tell that the folder is abandoned, even from another container.
 */
public final class ScratchFolder implements AutoCloseable {
    private static final String PREFIX = ".sonde";
    private static final String LOCK = "sonde-agent.lock";
    private static final Pattern FOLDER = Pattern.compile("\\.sonde\\d+");
    private static final Pattern AGENTS_FILE = Pattern.compile("samples\\d+\\.jfr|events\\d+\\.bin");

    /** A sampler writes its file every few minutes at least, so one that has been still for this long has no agent. */
    private static final long STILL_MILLIS = TimeUnit.HOURS.toMillis(1);

    /** Closing any descriptor of a file drops the process's lock on it, so this JVM's own folders are never tried. */
    private static final Set<Path> OWN_NAMES = new HashSet<>();

    private final Path path;
    private final RandomAccessFile lock;

    private ScratchFolder(Path path, RandomAccessFile lock) {
        this.path = path;
        this.lock = lock;
    }

    public static ScratchFolder in(Path place) throws IOException {
        Path path = PrivateFiles.newFolder(place, PREFIX);
        synchronized (OWN_NAMES) {
            OWN_NAMES.add(path.getFileName());
        }
        // The file gets its name only once it is locked, or another agent could take the folder for abandoned.
        Path unlocked = path.resolve(LOCK + ".new");
        ScratchFolder scratch = null;
        try {
            scratch = new ScratchFolder(path, new RandomAccessFile(unlocked.toFile(), "rw"));
            if (scratch.lock.getChannel().tryLock() != null) {
                Files.move(unlocked, path.resolve(LOCK));
            }
        } catch (IOException e) {
            // On a file system without locks the folder still serves. It then stays if the JVM is killed.
            if (scratch == null) {
                Files.deleteIfExists(path);
                throw e;
            }
        }
        return scratch;
    }

    public Path path() {
        return path;
    }

    /** Removes the folder. If that fails, as without file descriptors, it is left for the next agent. */
    @Override
    public void close() {
        try (lock) {
            remove(path);
        } catch (IOException | DirectoryIteratorException e) {
            // A failure here must not reach the host.
        }
        synchronized (OWN_NAMES) {
            OWN_NAMES.remove(path.getFileName());
        }
    }

    /** Removes the folders that killed JVMs of this user have left in these places. */
    public static void removeAbandoned(WritableFolders places) {
        for (Path place : places.folders()) {
            try (DirectoryStream<Path> folders = Files.newDirectoryStream(
                    place,
                    entry -> FOLDER.matcher(entry.getFileName().toString()).matches())) {
                for (Path folder : folders) {
                    removeIfAbandoned(folder);
                }
            } catch (IOException | DirectoryIteratorException absentOrUnreadable) {
                // No agent of this user has left anything there.
            }
        }
    }

    private static void removeIfAbandoned(Path folder) {
        synchronized (OWN_NAMES) {
            try {
                // In another user's folder, a link could take the place of a subfolder while it is being emptied.
                if (OWN_NAMES.contains(folder.getFileName())
                        || !Files.isDirectory(folder, NOFOLLOW_LINKS)
                        || !Files.getOwner(folder, NOFOLLOW_LINKS).equals(user())) {
                    return;
                }
                if (Files.isRegularFile(folder.resolve(LOCK), NOFOLLOW_LINKS)) {
                    try (RandomAccessFile theirs =
                            new RandomAccessFile(folder.resolve(LOCK).toFile(), "rw")) {
                        if (theirs.getChannel().tryLock() != null) {
                            remove(folder);
                        }
                    }
                } else if (holdsOnlyStillSamples(folder)) {
                    remove(folder);
                }
            } catch (IOException | DirectoryIteratorException e) {
                // Another agent may be removing it at the same moment.
            }
        }
    }

    /** In a container the user often has no name, but is still the owner of the process's own entry in /proc. */
    private static UserPrincipal user() throws IOException {
        Path self = Path.of("/proc/self");
        return Files.exists(self)
                ? Files.getOwner(self)
                : self.getFileSystem()
                        .getUserPrincipalLookupService()
                        .lookupPrincipalByName(System.getProperty("user.name"));
    }

    private static boolean holdsOnlyStillSamples(Path folder) throws IOException {
        boolean any = false;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                long stillMillis = System.currentTimeMillis()
                        - Files.getLastModifiedTime(file, NOFOLLOW_LINKS).toMillis();
                if (!AGENTS_FILE.matcher(file.getFileName().toString()).matches() || stillMillis < STILL_MILLIS) {
                    return false;
                }
                any = true;
            }
        }
        return any;
    }

    /** The lock's file goes last, so that a folder which is only partly removed is still known as an agent's. */
    private static void remove(Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
                for (Path entry : entries) {
                    if (!entry.endsWith(LOCK)) {
                        remove(entry);
                    }
                }
            }
            Files.deleteIfExists(path.resolve(LOCK));
        }
        Files.deleteIfExists(path);
    }
}
