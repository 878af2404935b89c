package dev.sonde.search.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Delta debugging: drops halves, then quarters and so on, until no single part can go. */
final class DeltaDebugging {
    private DeltaDebugging() {}

    static <T> List<T> minimise(List<T> parts, Predicate<List<T>> holds) {
        List<T> kept = parts;
        for (int chunk = kept.size() / 2; chunk >= 1; ) {
            int before = kept.size();
            // From the end, since what comes after a slow step cannot have caused it.
            for (int end = kept.size(); end > 0; end -= chunk) {
                List<T> rest = new ArrayList<>(kept);
                rest.subList(Math.max(0, end - chunk), end).clear();
                if (!rest.isEmpty() && holds.test(rest)) {
                    kept = rest;
                }
            }
            chunk = chunk > 1 ? (chunk + 1) / 2 : kept.size() < before ? 1 : 0;
        }
        return kept;
    }
}
