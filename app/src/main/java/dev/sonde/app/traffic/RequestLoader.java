package dev.sonde.app.traffic;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.sonde.app.Progress;
import dev.sonde.common.InputException;
import dev.sonde.http.files.RequestFiles;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.format.RequestFile;
import dev.sonde.http.format.Skipped;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Dropped;
import dev.sonde.http.traffic.Policy;
import dev.sonde.http.traffic.Pool;
import dev.sonde.report.traffic.RequestsText;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Reads request files, and warns of whatever in them will not be sent.
 *
 * @param dryRun whether to list every request that is left out, and not only the first few
 */
public record RequestLoader(Progress progress, boolean dryRun) {
    private static final int LINES_PER_LIST = 5;

    /** Also warns wherever a reader had to choose a value. */
    public List<Request> read(List<Path> files) {
        List<ReadRequests> readings = RequestFiles.survey(files);
        readings.stream()
                .filter(reading -> !reading.listed().isEmpty())
                .forEach(reading -> reading.notes().forEach(note -> progress.warn(reading.file() + ": " + note)));
        RequestFile all = RequestFiles.join(readings);
        warnSkipped(all.skipped());
        return all.requests();
    }

    /** The requests of a setup, login or reset file, in order. Whoever names such a file agrees to its writes and routes. */
    List<Request> sequence(String flag, Path file, UnaryOperator<Request> edit, Policy policy) {
        List<Request> requests = read(List.of(file));
        try {
            Pool pool = Pool.inOrder(requests.stream().map(edit).toList(), policy.forSetup());
            warnDropped(pool.dropped());
            return pool.requests();
        } catch (InputException e) {
            throw new InputException(flag + " " + file + ": " + e.getMessage(), e);
        }
    }

    public void warnSkipped(List<Skipped> skipped) {
        skipped.stream().limit(shown()).forEach(part -> progress.warn("skipped " + part.where() + ": " + part.why()));
        sayRest(skipped.size(), "skipped");
    }

    /** Lists the requests under each reason: the first few, or all with --verbose or --dry-run. */
    public void warnDropped(List<Dropped> dropped) {
        // A recorded page may call on dozens of other hosts, each a reason of its own.
        Map<Dropped.Rule, List<Dropped>> byRule =
                dropped.stream().collect(groupingBy(Dropped::rule, LinkedHashMap::new, toList()));
        long limit = dryRun ? Long.MAX_VALUE : shown();
        byRule.values().forEach(ofRule -> {
            Map<String, List<Dropped>> byReason =
                    ofRule.stream().collect(groupingBy(Dropped::why, LinkedHashMap::new, toList()));
            byReason.entrySet().stream().limit(limit).forEach(reason -> {
                progress.warn(
                        "left out " + RequestsText.count(reason.getValue().size(), "request") + ": " + reason.getKey());
                reason.getValue().stream().limit(limit).forEach(one -> progress.step("  " + one.request()));
                if (!dryRun) {
                    sayRest(reason.getValue().size(), "requests");
                }
            });
            if (!dryRun) {
                sayRest(byReason.size(), "such groups");
            }
        });
    }

    private long shown() {
        return progress.isVerbose() ? Long.MAX_VALUE : LINES_PER_LIST;
    }

    private void sayRest(int total, String what) {
        if (total > shown()) {
            progress.step("  and " + (total - shown()) + " more " + what + " (--verbose lists them)");
        }
    }
}
