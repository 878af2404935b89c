package dev.sonde.search.trial;

import dev.sonde.common.Setting;
import dev.sonde.http.request.Request;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Notices an input that does more and more work each time that it is run, because the server's state grows. It goes by
 * counted work, which has no noise. Warm-up and caches make work fall, or rise once, and so are not reported.
 */
final class DriftDetector {
    private static final int MAX_INPUTS = 500;
    private static final int MIN_RISES = 4;
    private static final int RISES_FOR_EACH_FALL = 4;
    private static final double MIN_GROWTH = 1.25;
    private static final long MIN_EXTRA_WORK = 200;

    private record History(Request costliest, long least, long last, int rises, int falls, int runs) {
        History then(Request request, long work) {
            int rise = work > last ? 1 : 0;
            int fall = work < last ? 1 : 0;
            return new History(request, Math.min(least, work), work, rises + rise, falls + fall, runs + 1);
        }

        boolean drifts() {
            return rises >= MIN_RISES
                    && rises >= RISES_FOR_EACH_FALL * falls
                    && last >= MIN_GROWTH * least + MIN_EXTRA_WORK;
        }
    }

    private final Map<Input, History> histories = new LinkedHashMap<>();

    void add(Trial trial) {
        List<Observation> all = trial.observations();
        if (!trial.complete()
                || all.isEmpty()
                || !all.stream().allMatch(one -> one.isMeasurement() && !one.timedOut())) {
            return;
        }
        Observation costliest = Collections.max(all, Comparator.comparingLong(DriftDetector::work));
        long work = all.stream().mapToLong(DriftDetector::work).sum();
        add(trial.input(), costliest.request(), work);
        // Whole inputs are seldom run again, but one user's first request meets the server just as it would alone.
        if (all.size() > 1 && trial.users().size() == 1) {
            Observation first = all.get(0);
            add(Input.of(first.request()), first.request(), work(first));
        }
    }

    void add(Input input, Request costliest, long work) {
        History before = histories.get(input);
        if (before != null) {
            histories.put(input, before.then(costliest, work));
            return;
        }
        if (histories.size() >= MAX_INPUTS) {
            // The oldest of those that were run least often.
            histories.entrySet().stream()
                    .min(Comparator.comparingInt(entry -> entry.getValue().runs()))
                    .map(Map.Entry::getKey)
                    .ifPresent(histories::remove);
        }
        histories.put(input, new History(costliest, work, work, 0, 0, 1));
    }

    Optional<String> warning() {
        return histories.values().stream()
                .filter(History::drifts)
                .max(Comparator.comparingLong(history -> history.last() - history.least()))
                .map(worst -> String.format(
                        Locale.ROOT,
                        "The server's state grows: over %d runs, the same input with %s went from %,d to %,d calls and"
                                + " branches, so later inputs look slower than earlier ones. Put the state back with"
                                + " " + Setting.RESET + ", " + Setting.RESET_COMMAND + " or " + Setting.RESTART + ".",
                        worst.runs(),
                        worst.costliest().label(),
                        worst.least(),
                        worst.last()));
    }

    private static long work(Observation one) {
        return one.trace().counts().work();
    }
}
