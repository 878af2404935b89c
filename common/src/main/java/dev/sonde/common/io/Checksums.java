package dev.sonde.common.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The list, kept in a folder, of what Sonde wrote there: a line with the SHA-256 and the name of each entry. A list
 * that cannot be read or written proves nothing, so its only effect is that files are kept.
 */
final class Checksums {
    private static final String FILE = ".written-by-sonde";
    private static final String HEADING = "# Sonde replaces these files only while they have these checksums.";
    private static final int MAX_BYTES = 16 << 20;

    private Checksums() {}

    /**
     * The checksums by name. It is synchronized with {@link #add}, since a process may hold only one lock on a file.
     */
    static synchronized Map<String, String> read(Path folder) {
        Path list = folder.resolve(FILE);
        if (!Files.isRegularFile(list, NOFOLLOW_LINKS)) {
            return Map.of();
        }
        try (FileChannel channel = FileChannel.open(list, READ, NOFOLLOW_LINKS)) {
            channel.lock(0, Long.MAX_VALUE, true);
            return parse(channel);
        } catch (IOException unreadable) {
            return Map.of();
        }
    }

    /** Notes the entry as it is, and forgets those that are gone. Other processes may do so at the same time. */
    static synchronized void add(Path folder, String name) {
        try {
            String checksum = of(folder.resolve(name));
            try (FileChannel channel = FileChannel.open(folder.resolve(FILE), READ, WRITE, CREATE, NOFOLLOW_LINKS)) {
                channel.lock();
                Map<String, String> all = parse(channel);
                all.keySet().removeIf(other -> !Files.exists(folder.resolve(other)));
                all.put(name, checksum);
                StringBuilder text = new StringBuilder(HEADING + "\n");
                all.forEach((other, sum) -> text.append(sum + " " + URLEncoder.encode(other, UTF_8) + "\n"));
                Channels.newOutputStream(channel.truncate(0))
                        .write(text.toString().getBytes(UTF_8));
            }
        } catch (IOException unwritable) {
            // The entry then counts as the user's.
        }
    }

    private static Map<String, String> parse(FileChannel channel) throws IOException {
        List<String> lines = new String(Channels.newInputStream(channel).readNBytes(MAX_BYTES), UTF_8)
                .lines()
                .toList();
        if (!lines.isEmpty() && !lines.get(0).equals(HEADING)) {
            throw new IOException(FILE + " is another program's");
        }
        Map<String, String> all = new TreeMap<>();
        for (String line : lines) {
            // A name has no slash and no character 0, so none leads out of the folder.
            if (line.matches("\\p{XDigit}{64} (?!\\.+$)([\\w.*+-]|%(?!2[EeFf]|00)\\p{XDigit}{2}){1,800}")) {
                String[] parts = line.split(" ", 2);
                all.put(URLDecoder.decode(parts[1], UTF_8), parts[0]);
            }
        }
        return all;
    }

    /**
     * The checksum of a file, or of the names and contents of a folder's files. It fails on a link, since Sonde writes
     * none.
     */
    static String of(Path entry) throws IOException {
        MessageDigest digest = DigestUtils.getSha256Digest();
        try (Stream<Path> tree = Files.walk(entry);
                OutputStream out = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
            for (Path file : tree.sorted().toList()) {
                if (Files.isRegularFile(file, NOFOLLOW_LINKS)) {
                    out.write(entry.relativize(file).toString().getBytes(UTF_8));
                    try (InputStream in = Files.newInputStream(file)) {
                        in.transferTo(out);
                    }
                } else if (!Files.isDirectory(file, NOFOLLOW_LINKS)) {
                    throw new IOException(file + " is a link or a device");
                }
            }
        } catch (UncheckedIOException e) {
            throw new IOException(e);
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
