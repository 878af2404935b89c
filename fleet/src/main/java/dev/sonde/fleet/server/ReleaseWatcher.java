package dev.sonde.fleet.server;

import dev.sonde.common.InputException;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffFinding;
import dev.sonde.fleet.ingest.LabelCaps;
import dev.sonde.fleet.query.Fleet;
import dev.sonde.fleet.query.QueryFailure;
import dev.sonde.fleet.query.Release;
import dev.sonde.fleet.query.UploadScope;
import dev.sonde.fleet.store.Store;
import java.io.IOException;
import java.time.Clock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compares each application's latest release with the one before, and again as its data grow: see {@link ComparisonSchedule}. */
public final class ReleaseWatcher {
    /** After a comparison it rests so many times as long, which bounds its share of the machine. */
    private static final int REST = 20;

    /** The latest comparison of an application. It has a report, or else the reason why there is none yet. */
    public record Verdict(
            String app,
            String before,
            String after,
            long comparedEpochMillis,
            @Nullable Comparison report,
            @Nullable String waiting) {
        List<DiffFinding> regressions() {
            return report == null ? List.of() : report.regressions();
        }
    }

    /** An application's latest two releases, with the amount of data that they had at one moment. */
    private record Pair(Release before, Release after) {
        String app() {
            return after.app();
        }

        List<String> names() {
            return List.of(before.release(), after.release());
        }
    }

    private final Store store;
    private final Consumer<String> notices;
    private final Map<String, Verdict> verdicts = new ConcurrentSkipListMap<>();
    private final Map<String, Pair> compared = new HashMap<>();
    private long restUntilMillis;

    ReleaseWatcher(Store store, Consumer<String> notices) {
        this.store = store;
        this.notices = notices;
    }

    List<Verdict> verdicts() {
        return List.copyOf(verdicts.values());
    }

    void step() throws IOException {
        Clock clock = store.options().clock();
        long start = clock.millis();
        if (start < restUntilMillis) {
            return;
        }
        try (Fleet fleet = new Fleet(store)) {
            Map<String, Pair> latest = latestPairs(fleet.releases());
            verdicts.keySet().retainAll(latest.keySet());
            compared.keySet().retainAll(latest.keySet());
            latest.values().stream()
                    .filter(this::isDue)
                    .min(Comparator.comparingLong(this::comparedMillis))
                    .ifPresent(pair -> {
                        announce(compare(fleet, pair, start));
                        restUntilMillis = start + (REST + 1) * (clock.millis() - start);
                    });
        }
    }

    /** By application. The releases are in the order in which they first reported. */
    private static Map<String, Pair> latestPairs(List<Release> releases) {
        Map<String, Release> newest = new HashMap<>();
        Map<String, Pair> pairs = new HashMap<>();
        for (Release release : releases) {
            Release previous = release.release().equals(LabelCaps.OTHER) ? null : newest.put(release.app(), release);
            if (previous != null) {
                pairs.put(release.app(), new Pair(previous, release));
            }
        }
        return pairs;
    }

    private long comparedMillis(Pair pair) {
        Verdict verdict = verdicts.get(pair.app());
        return verdict == null ? 0 : verdict.comparedEpochMillis;
    }

    /** An attempt that gave no report does not count in the schedule, and is repeated as soon as there is new data. */
    private boolean isDue(Pair pair) {
        Pair last = compared.get(pair.app());
        Verdict verdict = verdicts.get(pair.app());
        if (last == null
                || verdict == null
                || verdict.report == null
                || !last.names().equals(pair.names())) {
            return !pair.equals(last);
        }
        return ComparisonSchedule.at(pair.after.storedRows()) > ComparisonSchedule.at(last.after.storedRows());
    }

    private Verdict compare(Fleet fleet, Pair pair, long now) {
        String app = pair.app();
        String before = pair.before.release();
        String after = pair.after.release();
        compared.put(app, pair);
        try {
            Comparison report =
                    fleet.compare(UploadScope.of(app, before), UploadScope.of(app, after), ComparisonSchedule.OPTIONS);
            return new Verdict(app, before, after, now, report, null);
        } catch (InputException e) {
            return new Verdict(app, before, after, now, null, e.getMessage());
        } catch (RuntimeException | OutOfMemoryError e) {
            compared.remove(app);
            String failure = e instanceof QueryFailure ? e.getMessage() : "The comparison failed (" + e + ").";
            return new Verdict(app, before, after, now, null, failure);
        }
    }

    private void announce(Verdict verdict) {
        Verdict last = verdicts.put(verdict.app, verdict);
        for (DiffFinding change : verdict.regressions()) {
            if (last == null
                    || !last.after.equals(verdict.after)
                    || last.regressions().stream()
                            .noneMatch(known -> known.method().equals(change.method())
                                    && known.useCase().equals(change.useCase()))) {
                notices.accept(notice(verdict, change));
            }
        }
    }

    private static String notice(Verdict verdict, DiffFinding change) {
        String sentence = change.place() == DiffFinding.Place.ALLOC
                ? "%s %s allocates more than %s, most of all in %s: %.0f%% more bytes in %s."
                : "%s %s is slower than %s: %s adds %.0f%% to %s.";
        String whole = change.useCase().isEmpty() ? "the profile" : change.useCase();
        return String.format(
                Locale.ROOT,
                sentence,
                verdict.app,
                verdict.after,
                verdict.before,
                change.method(),
                100 * change.change(),
                whole);
    }
}
