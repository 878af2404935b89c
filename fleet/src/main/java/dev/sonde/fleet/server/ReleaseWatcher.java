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
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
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

    /** The two releases of a comparison, as they were when it was made. */
    private record Compared(Release before, Release after, boolean judged) {
        /**
         * An attempt that gave no report does not count in the schedule, and is repeated as soon as there is any new
         * data.
         */
        boolean isOutdatedBy(Release old, Release current) {
            if (!judged
                    || !before.release().equals(old.release())
                    || !after.release().equals(current.release())) {
                return !(before.equals(old) && after.equals(current));
            }
            return ComparisonSchedule.at(current.storedRows()) > ComparisonSchedule.at(after.storedRows());
        }
    }

    private final Store store;
    private final Consumer<String> notices;
    private final Map<String, Verdict> verdicts = new ConcurrentSkipListMap<>();
    private final Map<String, Compared> compared = new HashMap<>();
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
            Map<String, List<Release>> latest = new HashMap<>(fleet.releases().stream()
                    .filter(release -> !release.release().equals(LabelCaps.OTHER))
                    .collect(Collectors.groupingBy(Release::app)));
            latest.values().removeIf(releases -> releases.size() < 2);
            latest.replaceAll((app, releases) -> releases.subList(releases.size() - 2, releases.size()));
            verdicts.keySet().retainAll(latest.keySet());
            compared.keySet().retainAll(latest.keySet());
            latest.entrySet().stream()
                    .filter(app -> isDue(
                            app.getKey(), app.getValue().get(0), app.getValue().get(1)))
                    .min(Comparator.comparingLong(app -> Optional.ofNullable(verdicts.get(app.getKey()))
                            .map(Verdict::comparedEpochMillis)
                            .orElse(0L)))
                    .ifPresent(app -> {
                        announce(compare(
                                fleet, app.getValue().get(0), app.getValue().get(1), start));
                        restUntilMillis = start + (REST + 1) * (clock.millis() - start);
                    });
        }
    }

    private boolean isDue(String app, Release old, Release current) {
        Compared last = compared.get(app);
        return last == null || last.isOutdatedBy(old, current);
    }

    private Verdict compare(Fleet fleet, Release old, Release current, long now) {
        String app = current.app();
        String before = old.release();
        String after = current.release();
        try {
            Comparison report =
                    fleet.compare(UploadScope.of(app, before), UploadScope.of(app, after), ComparisonSchedule.OPTIONS);
            compared.put(app, new Compared(old, current, true));
            return new Verdict(app, before, after, now, report, null);
        } catch (InputException e) {
            compared.put(app, new Compared(old, current, false));
            return new Verdict(app, before, after, now, null, e.getMessage());
        } catch (RuntimeException | OutOfMemoryError e) {
            compared.remove(app);
            return new Verdict(
                    app,
                    before,
                    after,
                    now,
                    null,
                    e instanceof QueryFailure ? e.getMessage() : "The comparison failed (" + e + ").");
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
