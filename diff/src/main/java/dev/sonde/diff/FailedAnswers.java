package dev.sonde.diff;

import dev.sonde.profile.Statuses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Finds the use cases that failed more often after the change. A failure is quick, so their lower cost is no improvement. */
final class FailedAnswers {
    /** A smaller rise in the share of failures cannot make an improvement that would be reported. */
    private static final double LEAST_RISE = 0.02;

    /** In standard errors; chance goes beyond it once in 200 times. */
    private static final double LEAST_SCORE = 2.6;

    final List<String> warnings = new ArrayList<>();
    private final Map<String, Comparison.Failures> risen = new HashMap<>();

    FailedAnswers(PairedRuns runs) {
        Map<String, Statuses> before = statuses(runs.before());
        statuses(runs.after()).forEach((name, now) -> {
            Statuses old = before.getOrDefault(name, Statuses.NONE);
            boolean compared = !runs.partial().contains(name)
                    && runs.before().stream()
                            .anyMatch(run -> run.whole().operations.containsKey(name));
            // A 404 that became a 500 has not failed more often, but has failed in another place.
            rise(old, now, Statuses::broken)
                    .or(() -> old.total() > 0 ? rise(old, now, Statuses::failed) : Optional.empty())
                    .filter(rise -> compared)
                    .ifPresent(rise -> {
                        risen.put(name, rise);
                        warnings.add(warning(name, rise));
                    });
        });
    }

    private static Map<String, Statuses> statuses(List<ComparedRun> runs) {
        Map<String, Statuses> all = new TreeMap<>();
        runs.forEach(
                run -> run.whole().statuses.forEach((name, statuses) -> all.merge(name, statuses, Statuses::plus)));
        all.values().removeIf(statuses -> statuses.total() == 0);
        return all;
    }

    /** A side before that has no statuses is taken to have had as many answers, and no broken one. */
    private static Optional<Comparison.Failures> rise(Statuses old, Statuses now, ToLongFunction<Statuses> failures) {
        double countBefore = (double) (old.total() > 0 ? old : now).total();
        double countAfter = (double) now.total();
        double was = (double) failures.applyAsLong(old) / countBefore;
        double is = (double) failures.applyAsLong(now) / countAfter;
        double pooled = (was * countBefore + is * countAfter) / (countBefore + countAfter);
        double error = Math.sqrt(pooled * (1 - pooled) * (1 / countBefore + 1 / countAfter));
        return is - was >= Math.max(LEAST_RISE, LEAST_SCORE * error)
                ? Optional.of(new Comparison.Failures(old.total() > 0 ? was : null, is))
                : Optional.empty();
    }

    private static String warning(String useCase, Comparison.Failures rise) {
        Double before = rise.before();
        return "Of the answers to " + useCase + ", " + Math.round(100 * rise.after()) + "% failed after the change, "
                + (before == null
                        ? "and the side before does not say how many did"
                        : "against " + Math.round(100 * before) + "% before")
                + ". A failure is often quick, so no improvement is reported for it.";
    }

    /** Null unless they rose. */
    Comparison.@Nullable Failures of(String useCase) {
        return risen.get(useCase);
    }
}
