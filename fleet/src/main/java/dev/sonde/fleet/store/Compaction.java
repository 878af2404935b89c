package dev.sonde.fleet.store;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Merges small segments, retires old ones, and deletes what no query can still be reading. */
final class Compaction {
    /** So many of about one size are merged, so a row is rewritten only a few times. */
    private static final int FAN_IN = 8;

    private static final int MOST_SOURCES = 200;
    private static final long SMALLEST_TIER_ROWS = 10_000;
    private static final long FULL_ROWS = 8_000_000;
    /** A partition that has had nothing new for this long is merged whatever its sizes. */
    private static final long QUIET_MILLIS = TimeUnit.MINUTES.toMillis(10);
    /** A segment that is unfinished after this long was left by a crash. */
    private static final long ORPHAN_MILLIS = TimeUnit.HOURS.toMillis(1);

    private final DataFolder folder;
    private final EmbeddedDuckDb duckDb;
    private final StoreOptions options;
    /**
     * When each segment was last part of a failed merge. It is skipped for a while, so that it does not hold up other
     * merges.
     */
    private final Map<Long, Long> failedMillis = new HashMap<>();

    Compaction(DataFolder folder, EmbeddedDuckDb duckDb, StoreOptions options) {
        this.folder = folder;
        this.duckDb = duckDb;
        this.options = options;
    }

    /** Makes at most one merge, and returns whether it did. It does nothing while another collector is at it. */
    boolean step() throws IOException, SQLException {
        try (LockedFile lock = LockedFile.attempt(folder.root().resolve("compaction.lock"), true)) {
            if (lock == null) {
                return false;
            }
            long now = options.clock().millis();
            failedMillis.values().removeIf(failed -> now - failed > QUIET_MILLIS);
            deleteReplaced(now);
            expire(now);
            Map<Partition, List<Segment>> partitions = folder.live().stream()
                    .filter(segment -> segment.allRows() < FULL_ROWS && !failedMillis.containsKey(segment.id()))
                    .collect(Collectors.groupingBy(Segment::partition));
            List<Segment> sources = partitions.values().stream()
                    .map(segments -> due(segments, now))
                    .max(Comparator.comparingInt(List::size))
                    .orElse(List.of());
            if (sources.size() < 2 || !DiskSpace.of(folder.root()).hasRoomToMerge(bytesOf(sources))) {
                return false;
            }
            sources.forEach(segment -> failedMillis.put(segment.id(), now));
            try {
                merge(sources, now);
            } catch (SQLException e) {
                if (!folder.damage().search(sources, e, duckDb, deadlineNanos())) {
                    throw e;
                }
            }
            sources.forEach(segment -> failedMillis.remove(segment.id()));
            return true;
        }
    }

    private long deadlineNanos() {
        return System.nanoTime() + options.grace().toNanos();
    }

    private long bytesOf(List<Segment> segments) {
        return segments.stream()
                .flatMap(segment -> Stream.of(SegmentTable.values()).map(table -> folder.file(table, segment.id())))
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    private static List<Segment> due(List<Segment> segments, long now) {
        if (segments.stream().allMatch(segment -> now - Segment.writtenMillis(segment.id()) > QUIET_MILLIS)) {
            return bounded(segments);
        }
        return segments.stream()
                .collect(Collectors.groupingBy(Compaction::tier, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(tier -> tier.size() >= FAN_IN)
                .findFirst()
                .map(Compaction::bounded)
                .orElse(List.of());
    }

    private static int tier(Segment segment) {
        return (int) (Math.log(Math.max(1, (double) segment.allRows() / SMALLEST_TIER_ROWS)) / Math.log(FAN_IN));
    }

    private static List<Segment> bounded(List<Segment> segments) {
        int count = 0;
        for (long rows = 0; count < Math.min(MOST_SOURCES, segments.size()) && rows < 2 * FULL_ROWS; count++) {
            rows += segments.get(count).allRows();
        }
        return segments.subList(0, count);
    }

    private void merge(List<Segment> sources, long now) throws IOException, SQLException {
        long id = Segment.newId(now);
        Map<String, String> selects = new TreeMap<>();
        for (SegmentTable table : SegmentTable.values()) {
            if (table.facts() == table && sources.stream().anyMatch(segment -> segment.has(table))) {
                String rows = "* REPLACE (" + id + " AS segment) FROM " + duckDb.rows(table, sources);
                selects.put(
                        table.sqlName(),
                        table.belongsToUploads()
                                ? "SELECT " + rows + " SEMI JOIN chosen USING (upload, segment)"
                                // Stacks that begin alike compress far better side by side.
                                : table == SegmentTable.STACKS
                                        ? "SELECT DISTINCT ON (stack) " + rows + " ORDER BY list_reverse(methods)"
                                        : "SELECT DISTINCT " + rows + " ORDER BY ALL");
            }
        }
        try (Connection database = duckDb.connect()) {
            EmbeddedDuckDb.run(
                    database,
                    "CREATE TEMP TABLE chosen AS SELECT upload, min(segment) AS segment FROM "
                            + duckDb.rows(SegmentTable.UPLOADS, sources) + " GROUP BY upload");
            selects.putAll(SummedTables.selects(database, duckDb, sources, id));
            folder.commit(new Segment(
                    id,
                    sources.get(0).app(),
                    sources.get(0).release(),
                    sources.stream().mapToLong(Segment::firstMillis).min().orElseThrow(),
                    sources.stream().mapToLong(Segment::lastMillis).max().orElseThrow(),
                    EmbeddedDuckDb.write(database, folder, id, selects),
                    sources.stream().map(Segment::id).toList()));
        }
    }

    /** A code table stays as long as any upload of its release does. */
    private void expire(long now) throws IOException {
        Duration retention = options.retention();
        if (retention == null) {
            return;
        }
        List<Segment> live = folder.live();
        long oldest = now - retention.toMillis();
        Set<Partition> named = live.stream()
                .filter(segment -> segment.has(SegmentTable.UPLOADS) && segment.lastMillis() >= oldest)
                .map(segment -> Partition.ofSymbols(segment.app(), segment.release()))
                .collect(Collectors.toSet());
        List<Long> expired = live.stream()
                .filter(segment -> segment.lastMillis() < oldest && !named.contains(segment.partition()))
                .map(Segment::id)
                .toList();
        if (!expired.isEmpty()) {
            folder.commit(new Segment(Segment.newId(now), "", "", now, now, Map.of(), expired));
        }
    }

    private void deleteReplaced(long now) throws IOException {
        List<Segment> all = folder.all();
        Set<Long> present = folder.withManifest();
        folder.deleteUnfinished(now - ORPHAN_MILLIS);
        for (Segment segment : all) {
            if (present.contains(segment.id())
                    && (segment.allRows() == 0 || segment.replaces().stream().anyMatch(present::contains))
                    && now - folder.committedMillis(segment) > options.grace().toMillis()
                    // Its sources are the only other copy of its rows.
                    && folder.damage().checkFileEnds(segment) == null
                    && !folder.damage().readWhole(List.of(segment), duckDb, deadlineNanos())) {
                for (long id : segment.replaces()) {
                    if (present.remove(id)) {
                        folder.delete(id);
                    }
                }
                if (segment.allRows() == 0) {
                    folder.delete(segment.id());
                }
            }
        }
    }
}
