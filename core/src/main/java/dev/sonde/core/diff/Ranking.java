package dev.sonde.core.diff;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Orders findings by their impact, with a cause before the latency that it accounts for. */
final class Ranking {
    /** No latency is reported for less, so a smaller cause accounts for none. */
    private static final double LEAST_CHANGE = 0.25;

    private Ranking() {}

    static List<Finding> of(List<Finding> findings) {
        List<Finding> byImpact = new ArrayList<>(findings);
        byImpact.sort(Comparator.comparingDouble(finding -> -Math.abs(finding.impact())));
        Set<Finding> ranked = new LinkedHashSet<>();
        for (Finding one : byImpact) {
            if (one.place() == Finding.Place.LATENCY) {
                byImpact.stream()
                        .filter(other -> accountsFor(other, one))
                        .findFirst()
                        .ifPresent(ranked::add);
            }
            ranked.add(one);
        }
        return List.copyOf(ranked);
    }

    private static boolean accountsFor(Finding cause, Finding latency) {
        return cause.place() != Finding.Place.LATENCY
                && cause.useCase().equals(latency.useCase())
                && cause.change() * Math.signum(latency.change()) >= LEAST_CHANGE;
    }
}
