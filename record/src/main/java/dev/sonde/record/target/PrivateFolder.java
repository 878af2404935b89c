package dev.sonde.record.target;

import dev.sonde.common.TargetException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A temporary folder of mode 0700, in which each agent listens on {@code <pid>.sock}. */
record PrivateFolder(Path path) implements AutoCloseable {
    /** Not java.io.tmpdir: a socket's path may have only about 100 bytes. */
    static final Path TMP = Path.of("/tmp");

    static PrivateFolder createIn(Path parent) {
        try {
            return new PrivateFolder(Files.createTempDirectory(parent, "sonde."));
        } catch (IOException e) {
            throw new TargetException("Cannot create a folder in " + parent + " (" + e + "). Make it writable.", e);
        }
    }

    Path socket(long pid) {
        return path.resolve(pid + ".sock");
    }

    List<Long> pids() {
        try (Stream<Path> files = Files.list(path)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.matches("\\d{1,10}\\.sock"))
                    .map(name -> Long.valueOf(name.substring(0, name.indexOf('.'))))
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    @Override
    public void close() {
        try (DirectoryStream<Path> parent =
                Files.newDirectoryStream(path.resolve("..").normalize())) {
            if (parent instanceof SecureDirectoryStream<Path> secure) {
                delete(secure, path.getFileName());
            } else {
                PathUtils.deleteDirectory(path);
            }
        } catch (IOException | DirectoryIteratorException e) {
            // A folder left in /tmp is no reason to lose a result.
        }
    }

    /**
     * Deletes through open descriptors and not by path, because root may be deleting a folder in which another user can
     * swap in a link.
     */
    private static void delete(SecureDirectoryStream<Path> parent, Path name) throws IOException {
        try {
            parent.deleteFile(name);
        } catch (IOException notAFile) {
            try (SecureDirectoryStream<Path> folder = parent.newDirectoryStream(name, LinkOption.NOFOLLOW_LINKS)) {
                for (Path entry : folder) {
                    delete(folder, entry.getFileName());
                }
            }
            parent.deleteDirectory(name);
        }
    }
}
