package dev.sonde.fleet.server;

import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.store.DataFolder;
import dev.sonde.fleet.store.DiskSpace;
import dev.sonde.fleet.store.Segment;
import dev.sonde.fleet.store.Store;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** The collector's own figures, in Prometheus's text format. */
final class CollectorMetrics {
    private record Key(String route, int status) {}

    private final Map<Key, LongAdder> requests = new ConcurrentHashMap<>();
    private final Map<String, LongAdder> micros = new ConcurrentHashMap<>();
    final LongAdder warnings = new LongAdder();

    void count(String route, int status, double millis) {
        requests.computeIfAbsent(new Key(route, status), absent -> new LongAdder())
                .increment();
        micros.computeIfAbsent(route, absent -> new LongAdder()).add(Math.round(1000 * millis));
    }

    String text(Store store, DetailLevels levels, List<ReleaseWatcher.Verdict> verdicts) throws IOException {
        DataFolder.Contents contents = store.contents();
        long rows = contents.live().stream().mapToLong(Segment::allRows).sum();
        int setAside = contents.setAside().size();
        boolean detailDamaged = levels.damage().isPresent();
        DiskSpace disk = store.disk();
        Map<String, Number> byStatus = new TreeMap<>();
        requests.forEach((key, count) ->
                byStatus.put("{route=" + quoted(key.route) + ",status=\"" + key.status + "\"}", count.sum()));
        Map<String, Number> seconds = new TreeMap<>();
        micros.forEach((route, sum) -> seconds.put("{route=" + quoted(route) + "}", sum.doubleValue() / 1e6));
        Map<String, Number> regressions = new TreeMap<>();
        verdicts.forEach(verdict -> regressions.put(
                "{app=" + quoted(verdict.app()) + ",release=" + quoted(verdict.after()) + "}",
                verdict.regressions().size()));
        return family("requests_total", "Requests answered.", byStatus)
                + family("request_seconds_total", "Time spent on requests.", seconds)
                + single("warnings_total", "Warnings printed, such as a label past its cap.", warnings.sum())
                + single("backlog_bytes", "Acknowledged uploads that are not yet in Parquet.", store.backlogBytes())
                + single(
                        "segments",
                        "Live segments in the data folder.",
                        contents.live().size())
                + single("stored_rows", "Rows in those segments.", rows)
                + single("segments_set_aside", "Damaged segments and logs, which answers leave out.", setAside)
                + single("detail_damaged", "1 if detail.json cannot be read.", detailDamaged ? 1 : 0)
                + single("disk_free_bytes", "Free space for the data folder.", disk.freeBytes())
                + single("disk_reserve_bytes", "The free space at which uploads are refused.", disk.reserveBytes())
                + single("disk_low", "1 if the free space is nearing that reserve.", disk.isLow() ? 1 : 0)
                + family("regressions", "Regressions of an application's latest release.", regressions);
    }

    private static String single(String name, String help, long value) {
        return family(name, help, Map.of("", value));
    }

    private static String family(String name, String help, Map<String, Number> samples) {
        StringBuilder text = new StringBuilder("# HELP sonde_%s %s\n# TYPE sonde_%1$s %s\n"
                .formatted(name, help, name.endsWith("_total") ? "counter" : "gauge"));
        samples.forEach((labels, value) -> text.append("sonde_" + name + labels + " " + value + "\n"));
        return text.toString();
    }

    private static String quoted(String label) {
        return '"' + label.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
