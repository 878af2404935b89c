package dev.sonde.fleet.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the segments whose Parquet files cannot be read. It regularly checks the last bytes of every file, which shows
 * a missing or truncated one, and reads files whole only after a query or merge has failed. What it finds is kept in
 * memory alone, so a file that is restored is served again.
 */
final class DamageDetector {
    private static final ByteBuffer PARQUET_END = ByteBuffer.wrap("PAR1".getBytes(StandardCharsets.US_ASCII));

    /** How often a sound segment is checked again. With a thousand segments that is under 200 files a second. */
    private static final long RECHECK_NANOS = Duration.ofMinutes(1).toNanos();

    /** A file that failed when read whole, with the size and time that it had then. */
    private record Unreadable(Path file, String state) {}

    private final DataFolder folder;
    private final Map<Long, Long> soundAtNanos = new HashMap<>();
    private final Map<Long, Unreadable> unreadable = new HashMap<>();

    DamageDetector(DataFolder folder) {
        this.folder = folder;
    }

    /** What is wrong with each of all the folder's segments that is damaged. */
    synchronized Map<Long, String> among(Collection<Segment> all) {
        Map<Long, String> faults = new HashMap<>();
        long now = System.nanoTime();
        for (Segment segment : all) {
            Long soundAt = soundAtNanos.get(segment.id());
            String fault = soundAt != null && now - soundAt < RECHECK_NANOS ? null : checkFileEnds(segment);
            if (fault != null) {
                faults.put(segment.id(), fault);
            }
        }
        soundAtNanos.values().removeIf(soundAt -> now - soundAt > RECHECK_NANOS);
        return faults;
    }

    /** Null if nothing is seen to be wrong. */
    synchronized @Nullable String checkFileEnds(Segment segment) {
        soundAtNanos.remove(segment.id());
        Unreadable known = unreadable.get(segment.id());
        if (known != null && known.state.equals(state(known.file))) {
            return folder.root().relativize(known.file) + " is damaged";
        }
        unreadable.remove(segment.id());
        for (SegmentTable table : tablesOf(segment)) {
            Path file = folder.file(table, segment.id());
            String fault = faultAtEnd(file);
            if (fault != null) {
                return folder.root().relativize(file) + fault;
            }
        }
        soundAtNanos.put(segment.id(), System.nanoTime());
        return null;
    }

    private static @Nullable String faultAtEnd(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer end = ByteBuffer.allocate(PARQUET_END.capacity());
            channel.read(end, Math.max(0, channel.size() - end.capacity()));
            return end.flip().equals(PARQUET_END) ? null : " is cut short";
        } catch (NoSuchFileException e) {
            return " is missing";
        } catch (IOException e) {
            return " cannot be read";
        }
    }

    /** Looks for the cause of a failure among the segments, until the deadline. Returns whether one is damaged. */
    boolean search(List<Segment> segments, SQLException failure, EmbeddedDuckDb duckDb, long deadlineNanos) {
        if (EmbeddedDuckDb.lacksResources(failure)) {
            return false;
        }
        if (segments.stream().filter(segment -> checkFileEnds(segment) != null).count() > 0) {
            return true;
        }
        // DuckDB names the file in some of its messages.
        List<Segment> named = segments.stream()
                .filter(segment -> String.valueOf(failure.getMessage()).contains(segment.id() + "/rows.parquet"))
                .limit(1)
                .toList();
        return readWhole(named, duckDb, deadlineNanos) || readWhole(segments, duckDb, deadlineNanos);
    }

    /** Reads every value of the segments, until the deadline. Returns whether one is damaged. */
    boolean readWhole(List<Segment> segments, EmbeddedDuckDb duckDb, long deadlineNanos) {
        boolean found = false;
        for (Segment segment : segments) {
            for (SegmentTable table : tablesOf(segment)) {
                Path file = folder.file(table, segment.id());
                String state = state(file);
                if (System.nanoTime() - deadlineNanos < 0 && duckDb.isUnreadable(table, segment)) {
                    note(segment, new Unreadable(file, state));
                    found = true;
                    break;
                }
            }
        }
        return found;
    }

    private synchronized void note(Segment segment, Unreadable file) {
        unreadable.put(segment.id(), file);
        soundAtNanos.remove(segment.id());
    }

    private static List<SegmentTable> tablesOf(Segment segment) {
        return Stream.of(SegmentTable.values()).filter(segment::has).toList();
    }

    private static String state(Path file) {
        try {
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            return facts.size() + " " + facts.lastModifiedTime() + " " + facts.fileKey();
        } catch (IOException e) {
            return "";
        }
    }
}
