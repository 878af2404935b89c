package dev.sonde.fleet.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sonde.common.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where things are in a data folder, and which segments it holds. No path holds text that a client sent. */
public final class DataFolder {
    private static final Pattern MANIFEST = Pattern.compile("([1-8]?\\d{1,18})\\.json");
    private static final Pattern SEGMENT = Pattern.compile("segment=([1-8]?\\d{1,18})");
    private static final Pattern UNFINISHED = Pattern.compile("\\.([1-8]?\\d{1,18})\\.unfinished");
    private static final ObjectMapper JSON = Json.STANDARD
            .rebuild()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL))
            .build();

    private final Path root;
    private final DamageDetector damage = new DamageDetector(this);
    private Map<Long, Segment> known = Map.of();

    /**
     * What the folder holds at one moment.
     *
     * @param live oldest first
     * @param setAside the segments whose rows belong with those and cannot be read
     */
    public record Contents(List<Segment> live, List<SetAside> setAside) {}

    private record Manifests(Map<Long, Segment> sound, Set<Long> unreadable) {}

    /** @param openToOthers whether a new folder may be read by users outside its group */
    DataFolder(Path given, boolean openToOthers) throws IOException {
        root = FolderFormat.adopt(given, openToOthers);
        Files.createDirectories(logs());
        Files.createDirectories(manifests());
        for (SegmentTable table : SegmentTable.values()) {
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

    Path table(SegmentTable table) {
        return root.resolve("tables").resolve(table.sqlName());
    }

    public Path file(SegmentTable table, long segment) {
        return table(table).resolve("segment=" + segment).resolve("rows.parquet");
    }

    private Path manifest(long segment) {
        return manifests().resolve(segment + ".json");
    }

    /** Exists from before a segment's first file until after its manifest, and so proves that a crash left them. */
    private Path unfinishedMark(long segment) {
        return manifests().resolve("." + segment + ".unfinished");
    }

    DamageDetector damage() {
        return damage;
    }

    /** Those with a sound manifest, even if others have replaced them. */
    List<Segment> all() throws IOException {
        return List.copyOf(readManifests().sound.values());
    }

    private synchronized Manifests readManifests() throws IOException {
        Manifests found = new Manifests(new TreeMap<>(), new TreeSet<>());
        for (long id : withManifest()) {
            try {
                Segment segment = known.containsKey(id) ? known.get(id) : parse(id);
                if (segment != null) {
                    found.sound.put(id, segment);
                } else if (Segment.looksLikeId(Long.toString(id))) {
                    found.unreadable.add(id);
                }
            } catch (NoSuchFileException sweptMeanwhile) {
                // It was replaced long ago.
            }
        }
        known = found.sound;
        return found;
    }

    /** Null if the file cannot be read as this segment's manifest. */
    private @Nullable Segment parse(long id) throws NoSuchFileException {
        try (InputStream in = Files.newInputStream(manifest(id))) {
            Segment segment = JSON.readValue(in, Segment.class);
            return segment != null && segment.id() == id ? segment : null;
        } catch (NoSuchFileException e) {
            throw e;
        } catch (IOException e) {
            return null;
        }
    }

    /** Oldest first. */
    public List<Segment> live() throws IOException {
        return withManifests(readManifests()).live;
    }

    public Contents contents() throws IOException {
        Set<Long> withFiles = withFiles(SegmentTable.UPLOADS, SegmentTable.SYMBOLS);
        Manifests manifests = readManifests();
        Contents contents = withManifests(manifests);
        List<SetAside> setAside = new ArrayList<>(contents.setAside);
        manifests.sound.values().forEach(segment -> segment.replaces().forEach(withFiles::remove));
        for (long id : withFiles) {
            // In this order, so that a segment that is being written or deleted is not taken for one.
            if (!manifests.sound.containsKey(id)
                    && !Files.exists(unfinishedMark(id))
                    && !Files.exists(manifest(id))
                    && (Files.exists(file(SegmentTable.UPLOADS, id)) || Files.exists(file(SegmentTable.SYMBOLS, id)))) {
                setAside.add(new SetAside(
                        null, root.relativize(manifest(id)) + " is missing, though tables/ has that segment's files"));
            }
        }
        return new Contents(contents.live, setAside);
    }

    /** A segment that is set aside replaces none, so its sources serve for as long as they are there. */
    private Contents withManifests(Manifests manifests) {
        Map<Long, String> faults = damage.among(manifests.sound.values());
        Set<Long> replaced = manifests.sound.values().stream()
                .filter(segment -> !faults.containsKey(segment.id()))
                .flatMap(segment -> segment.replaces().stream())
                .collect(Collectors.toSet());
        Contents contents = new Contents(new ArrayList<>(), new ArrayList<>());
        for (Segment segment : manifests.sound.values()) {
            String fault = faults.get(segment.id());
            if (segment.allRows() > 0 && !replaced.contains(segment.id())) {
                if (fault == null) {
                    contents.live.add(segment);
                } else {
                    contents.setAside.add(new SetAside(segment, fault));
                }
            }
        }
        for (long id : manifests.unreadable) {
            if (!replaced.contains(id)) {
                contents.setAside.add(new SetAside(null, root.relativize(manifest(id)) + " cannot be read"));
            }
        }
        return contents;
    }

    /** Marks a segment as unfinished. Call it before writing the segment's first file. */
    void begin(long segment) throws IOException {
        Files.write(unfinishedMark(segment), new byte[0]);
        sync(manifests());
    }

    /** Makes a segment whose files have been written visible, and lasting. */
    void commit(Segment segment) throws IOException {
        for (SegmentTable table : SegmentTable.values()) {
            if (segment.has(table)) {
                Path file = file(table, segment.id());
                sync(file);
                sync(file.resolveSibling("."));
                sync(table(table));
            }
        }
        write(manifest(segment.id()), JSON.writeValueAsBytes(segment));
        Files.deleteIfExists(unfinishedMark(segment.id()));
    }

    long committedMillis(Segment segment) throws IOException {
        return Files.getLastModifiedTime(manifest(segment.id())).toMillis();
    }

    /** The manifest goes last, so that a crash leaves no files of which nothing is known. Others' files stay. */
    void delete(long segment) throws IOException {
        for (SegmentTable table : SegmentTable.values()) {
            Files.deleteIfExists(file(table, segment));
        }
        deleteEmptyFolders(segment);
        Files.deleteIfExists(manifest(segment));
        Files.deleteIfExists(unfinishedMark(segment));
    }

    private void deleteEmptyFolders(long segment) throws IOException {
        for (SegmentTable table : SegmentTable.values()) {
            Path folder = requireNonNull(file(table, segment).getParent());
            if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                    && list(folder).isEmpty()) {
                Files.deleteIfExists(folder);
            }
        }
    }

    /** Deletes what crashes left of the segments that were begun before that time and got no manifest. */
    void deleteUnfinished(long beforeMillis) throws IOException {
        for (long id : ids(manifests(), UNFINISHED)) {
            if (Segment.writtenMillis(id) < beforeMillis) {
                if (Files.notExists(manifest(id))) {
                    delete(id);
                }
                Files.deleteIfExists(unfinishedMark(id));
            }
        }
        Set<Long> others = withFiles();
        others.removeAll(withManifest());
        for (long id : others) {
            if (Segment.writtenMillis(id) < beforeMillis) {
                deleteEmptyFolders(id);
            }
        }
    }

    /** The segments that have a manifest, sound or not. */
    Set<Long> withManifest() throws IOException {
        return ids(manifests(), MANIFEST);
    }

    /** The segments that have files, with or without a manifest. */
    Set<Long> withFiles() throws IOException {
        return withFiles(SegmentTable.values());
    }

    private Set<Long> withFiles(SegmentTable... tables) throws IOException {
        Set<Long> ids = new TreeSet<>();
        for (SegmentTable table : tables) {
            if (Files.isDirectory(table(table))) {
                ids.addAll(ids(table(table), SEGMENT));
            }
        }
        return ids;
    }

    private static Set<Long> ids(Path folder, Pattern names) throws IOException {
        return list(folder).stream()
                .map(entry -> names.matcher(String.valueOf(entry.getFileName())))
                .filter(Matcher::matches)
                .map(name -> Long.valueOf(name.group(1)))
                .collect(Collectors.toCollection(TreeSet::new));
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
