package dev.sonde.fleet.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sonde.core.InputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where things are in a data folder, and which segments it holds. No path holds text that a client sent. */
public final class Folder {
    private static final int FORMAT = 1;
    private static final String FORMAT_FILE = "sonde-format";
    private static final Pattern MANIFEST = Pattern.compile("\\d+\\.json");
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private final Path root;
    private Map<Path, Segment> known = Map.of();

    Folder(Path given) throws IOException {
        if (Files.exists(given) && !Files.isDirectory(given)) {
            throw new InputException(given + " is a file. Give a folder for the collector's data.");
        }
        root = Files.createDirectories(given).toRealPath();
        Path format = root.resolve(FORMAT_FILE);
        if (!Files.exists(format)) {
            write(format, (FORMAT + "\n").getBytes(StandardCharsets.UTF_8));
        }
        String found = Files.readString(format).strip();
        if (!found.equals(Integer.toString(FORMAT))) {
            throw new InputException(given + " has the format '" + found + "', and this Sonde reads format " + FORMAT
                    + ". Use a newer Sonde, or another folder.");
        }
        Files.createDirectories(logs());
        Files.createDirectories(manifests());
        for (Table table : Table.values()) {
            Files.createDirectories(table(table));
        }
        sync(root.resolve("tables"));
        sync(root);
    }

    public Path root() {
        return root;
    }

    Path logs() {
        return root.resolve("logs");
    }

    private Path manifests() {
        return root.resolve("segments");
    }

    Path table(Table table) {
        return root.resolve("tables").resolve(table.sqlName());
    }

    public Path file(Table table, long segment) {
        return table(table).resolve("segment=" + segment).resolve("rows.parquet");
    }

    /** With those that others have replaced. */
    synchronized List<Segment> all() throws IOException {
        Map<Path, Segment> found = new TreeMap<>();
        for (Path file : list(manifests())) {
            if (MANIFEST.matcher(file.getFileName().toString()).matches()) {
                try {
                    Segment segment = known.get(file);
                    found.put(
                            file, segment != null ? segment : JSON.readValue(Files.readAllBytes(file), Segment.class));
                } catch (NoSuchFileException sweptMeanwhile) {
                    // It was replaced long ago.
                } catch (JsonProcessingException e) {
                    throw new IOException(
                            file + " is damaged; restore it from a backup, or remove it to do without its rows", e);
                }
            }
        }
        known = found;
        return List.copyOf(found.values());
    }

    /** Oldest first. */
    public List<Segment> live() throws IOException {
        List<Segment> all = all();
        Set<Long> replaced =
                all.stream().flatMap(segment -> segment.replaces().stream()).collect(Collectors.toSet());
        return all.stream()
                .filter(segment -> segment.allRows() > 0 && !replaced.contains(segment.id()))
                .toList();
    }

    /** Makes a segment whose files have been written visible, and lasting. */
    void commit(Segment segment) throws IOException {
        for (Table table : Table.values()) {
            if (segment.has(table)) {
                Path file = file(table, segment.id());
                sync(file);
                sync(file.resolveSibling("."));
                sync(table(table));
            }
        }
        write(manifests().resolve(segment.id() + ".json"), JSON.writeValueAsBytes(segment));
    }

    long committedMillis(Segment segment) throws IOException {
        return Files.getLastModifiedTime(manifests().resolve(segment.id() + ".json"))
                .toMillis();
    }

    void delete(long segment) throws IOException {
        Files.deleteIfExists(manifests().resolve(segment + ".json"));
        for (Table table : Table.values()) {
            Path folder = file(table, segment).getParent();
            if (folder != null && Files.isDirectory(folder)) {
                for (Path file : list(folder)) {
                    Files.deleteIfExists(file);
                }
                Files.deleteIfExists(folder);
            }
        }
    }

    /** The segments that have files, with or without a manifest. */
    Set<Long> withFiles() throws IOException {
        Set<Long> ids = new TreeSet<>();
        for (Table table : Table.values()) {
            list(table(table)).stream()
                    .map(folder -> folder.getFileName().toString())
                    .filter(name -> name.matches("segment=\\d+"))
                    .forEach(name -> ids.add(Long.valueOf(name.substring(name.indexOf('=') + 1))));
        }
        return ids;
    }

    /** Replaces a file whole, and so that it outlasts a loss of power. */
    public static void write(Path file, byte[] content) throws IOException {
        Path partial = file.resolveSibling("." + UUID.randomUUID() + ".partial");
        try {
            sync(Files.write(partial, content));
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
        sync(file.resolveSibling("."));
    }

    static void sync(Path fileOrFolder) throws IOException {
        try (FileChannel channel = FileChannel.open(fileOrFolder)) {
            channel.force(true);
        }
    }

    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }
}
