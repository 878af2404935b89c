package dev.sonde.search.grow;

import dev.sonde.profile.Method;
import java.util.HashMap;
import java.util.Map;

/** Where an input's work goes, whatever its amount. Inputs that are alike in this show the same bottleneck. */
record WorkShares(Map<Method, Double> byMethod) {
    private static final double ALIKE = 0.85;

    static WorkShares of(Map<Method, Double> work) {
        double total = work.values().stream().mapToDouble(one -> one).sum();
        Map<Method, Double> shares = new HashMap<>();
        work.forEach((method, one) -> shares.put(method, one / total));
        return new WorkShares(shares);
    }

    boolean isLike(WorkShares other) {
        double common = byMethod.entrySet().stream()
                .mapToDouble(share -> Math.min(share.getValue(), other.byMethod.getOrDefault(share.getKey(), 0.0)))
                .sum();
        return common >= ALIKE;
    }
}
