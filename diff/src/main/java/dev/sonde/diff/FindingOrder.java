package dev.sonde.diff;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Orders findings by their impact, with a cause before what it accounts for: a statement that is run more often before
 * all else in its use case, and a large change in a method before the latency.
 */
final class FindingOrder {
    /** The least change in latency that is reported. A smaller cause therefore cannot account for one. */
    private static final double LEAST_CHANGE = 0.25;

    private FindingOrder() {}

    static List<DiffFinding> of(List<DiffFinding> findings) {
        List<DiffFinding> byImpact = new ArrayList<>(findings);
        byImpact.sort(
                Comparator.comparingDouble(finding -> -Math.abs(finding.size().impact())));
        Set<DiffFinding> ranked = new LinkedHashSet<>();
        for (DiffFinding one : byImpact) {
            byImpact.stream()
                    .filter(counted -> counted.isCounted() && isAlike(one, counted) && !isOutweighed(counted, one))
                    .forEach(ranked::add);
            if (one.place() == DiffFinding.Place.LATENCY) {
                byImpact.stream()
                        .filter(other -> accountsFor(other, one))
                        .findFirst()
                        .ifPresent(ranked::add);
            }
            ranked.add(one);
        }
        return List.copyOf(ranked);
    }

    static boolean isAlike(DiffFinding one, DiffFinding other) {
        return one.useCase().equals(other.useCase()) && one.change() * other.change() > 0;
    }

    /** Whether the other is also a statement or outbound call, and has the greater impact. */
    private static boolean isOutweighed(DiffFinding counted, DiffFinding other) {
        return other.timing() != null
                && other.place() != DiffFinding.Place.LATENCY
                && Math.abs(other.size().impact()) > Math.abs(counted.size().impact());
    }

    /** Whether a cause is large enough to be the reason for a change in latency or allocation. */
    static boolean accountsFor(DiffFinding cause, DiffFinding symptom) {
        return cause.place() != DiffFinding.Place.LATENCY
                && cause.place() != DiffFinding.Place.ALLOC
                && cause.useCase().equals(symptom.useCase())
                && cause.change() * Math.signum(symptom.change()) >= LEAST_CHANGE;
    }
}
