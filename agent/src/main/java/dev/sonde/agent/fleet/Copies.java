package dev.sonde.agent.fleet;

import dev.sonde.agent.resources.WritableFolders;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.zip.CRC32;

/** Keeps copies of the last uploads in a folder. It replaces nothing, and removes only a file that is still as it wrote it. */
final class Copies {
    private static final int KEPT = 100;

    private record Written(Path file, long bytes, long checksum) {}

    private final Path folder;
    private final Deque<Written> written = new ArrayDeque<>();

    Copies(Path folder) {
        this.folder = folder;
    }

    void add(String name, byte[] body) throws IOException {
        if (written.size() >= KEPT) {
            removeIfUnchanged(written.remove());
        }
        Path file = Files.createDirectories(folder).resolve(name);
        if (!WritableFolders.hasRoom(folder, body.length)) {
            throw new IOException("it is not writable, or its disk is nearly full");
        }
        OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
        try (out) {
            out.write(body);
        } catch (IOException e) {
            Files.delete(file);
            throw e;
        }
        written.add(new Written(file, body.length, checksum(body)));
    }

    private static void removeIfUnchanged(Written old) throws IOException {
        if (Files.isRegularFile(old.file, LinkOption.NOFOLLOW_LINKS)
                && Files.size(old.file) == old.bytes
                && checksum(Files.readAllBytes(old.file)) == old.checksum) {
            Files.delete(old.file);
        }
    }

    private static long checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return crc.getValue();
    }
}
