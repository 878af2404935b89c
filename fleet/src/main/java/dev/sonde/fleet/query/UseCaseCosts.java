package dev.sonde.fleet.query;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the use cases of one side cost before and after weighting. The garbage collector's samples lie outside use
 * cases, where weights follow the clock, but its work follows the use cases. So it takes their weights.
 */
final class UseCaseCosts {
    /** The part of the cost that may have passed between use cases, which stays well below the least change of a collector. */
    private static final double LIKE_MIX = 0.1;

    private final Map<List<Object>, Double> plain = new HashMap<>();
    private final Map<List<Object>, Double> weighted = new HashMap<>();
    private final Map<String, Double> byUseCase = new HashMap<>();
    private double total;

    void add(ComparisonSide.Cell cell, double weight, double cost) {
        if (!cell.useCase().isEmpty()) {
            plain.merge(jvms(cell), cost, Double::sum);
            weighted.merge(jvms(cell), weight * cost, Double::sum);
            byUseCase.merge(cell.useCase(), cost, Double::sum);
            total += cost;
        }
    }

    private static List<Object> jvms(ComparisonSide.Cell cell) {
        return List.of(cell.machine(), cell.age(), cell.replicate());
    }

    /** The mean weight of the use cases that ran in the cell's JVMs; its own weight on a side without use cases. */
    double collectorWeight(ComparisonSide.Cell cell, double own) {
        return total == 0 ? own : weighted.getOrDefault(jvms(cell), 0.0) / plain.getOrDefault(jvms(cell), 1.0);
    }

    /** Agents of a fleet do not sample allocation, so with another mix nothing tells how much garbage to expect. */
    boolean hasMixOf(UseCaseCosts other) {
        double apart = Stream.concat(byUseCase.keySet().stream(), other.byUseCase.keySet().stream())
                .distinct()
                .mapToDouble(useCase -> Math.abs(share(useCase) - other.share(useCase)))
                .sum();
        return apart / 2 <= LIKE_MIX;
    }

    private double share(String useCase) {
        return total == 0 ? 0 : byUseCase.getOrDefault(useCase, 0.0) / total;
    }
}
