package dev.sonde.fleet.store;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * The manifest of one set of Parquet files: uploads of one release on one day, or a code table. A segment exists once its
 * manifest does. One without rows only retires others.
 *
 * @param id the time of writing in its high bits
 * @param firstMillis with {@code lastMillis}, the range of its uploads' starts
 * @param rows by table, for those that have a file
 */
public record Segment(
        long id,
        String app,
        String release,
        long firstMillis,
        long lastMillis,
        Map<String, Long> rows,
        List<Long> replaces) {
    private static final int RANDOM_BITS = 20;

    static long newId(long nowMillis) {
        return nowMillis << RANDOM_BITS | ThreadLocalRandom.current().nextLong(1 << RANDOM_BITS);
    }

    /** Whether text is an id as {@link #newId} has made them since the year 2000, and so hardly a user's name. */
    static boolean looksLikeId(String text) {
        return text.matches("[1-8]\\d{18}");
    }

    static long writtenMillis(long id) {
        return id >> RANDOM_BITS;
    }

    public long rowsOf(SegmentTable table) {
        return rows.getOrDefault(table.sqlName(), 0L);
    }

    public boolean has(SegmentTable table) {
        return rowsOf(table) > 0;
    }

    /** Without those of sums. */
    public long allRows() {
        return Stream.of(SegmentTable.values())
                .filter(table -> table.facts() == table)
                .mapToLong(this::rowsOf)
                .sum();
    }

    Partition partition() {
        return has(SegmentTable.SYMBOLS) ? Partition.ofSymbols(app, release) : Partition.of(app, release, firstMillis);
    }
}
