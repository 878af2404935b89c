package dev.sonde.fleet.query;

import dev.sonde.fleet.store.Segment;
import dev.sonde.fleet.store.SegmentTable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One release of an application, from the start of its first upload to the start of its last. */
public record Release(
        String app, String release, long firstEpochMillis, long lastEpochMillis, long storedRows, boolean codeTable) {
    /** By application, and then in the order in which they first reported. */
    static List<Release> of(List<Segment> segments) {
        Map<List<String>, List<Segment>> byRelease =
                segments.stream().collect(Collectors.groupingBy(segment -> List.of(segment.app(), segment.release())));
        return byRelease.values().stream()
                .filter(own -> own.stream().anyMatch(segment -> segment.has(SegmentTable.UPLOADS)))
                .map(Release::ofOne)
                .sorted(Comparator.comparing(Release::app)
                        .thenComparingLong(Release::firstEpochMillis)
                        .thenComparing(Release::release))
                .toList();
    }

    private static Release ofOne(List<Segment> own) {
        List<Segment> data = own.stream()
                .filter(segment -> segment.has(SegmentTable.UPLOADS))
                .toList();
        return new Release(
                data.get(0).app(),
                data.get(0).release(),
                data.stream().mapToLong(Segment::firstMillis).min().orElseThrow(),
                data.stream().mapToLong(Segment::lastMillis).max().orElseThrow(),
                data.stream().mapToLong(Segment::allRows).sum(),
                data.size() < own.size());
    }
}
