package dev.sonde.search.explain;

import dev.sonde.common.stats.Quantiles;
import dev.sonde.search.explain.VariantMeasurer.Reading;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.value.Dimension;
import dev.sonde.search.value.Extent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the dimension on which a slow input's cost depends most, and measures the input at several sizes of it. */
record Scaling(VariantMeasurer measurer, List<Observation> fast) {
    private static final int MAX_DIMENSIONS = 8;
    private static final double MUST_FALL_TO = 0.8;
    private static final int SMALL = 8;
    private static final double[] SHARES = {0.71, 0.5, 0.35, 0.25, 0.12, 0.06};

    /** The shares of the full size that are measured when the cost all but vanishes at half the size. */
    private static final double[] NEAR_SHARES = {0.95, 0.9, 0.85, 0.8, 0.7, 0.5};

    private static final double VANISHES = 25;

    /** A few levels of nesting are a shape that the input must have, not a size. */
    private static final int DEEP = 12;

    private record Halved(Dimension dimension, double cost) {}

    /**
     * The curve along the dimension that matters most. {@code chosen} is called once the dimensions have been ranked,
     * before the curve is measured.
     */
    Optional<GrowthCurve> curve(Runnable chosen) {
        Reading full = measurer.least();
        Input input = full.input();
        List<Halved> halved = new ArrayList<>();
        Dimension.of(input, measurer.limits).stream()
                .filter(one -> one.sizeIn(input) >= (isDepth(one) ? DEEP : 2))
                .sorted(Comparator.comparingLong(
                        one -> one instanceof Dimension.Repeats ? Long.MIN_VALUE : -one.sizeIn(input)))
                .limit(MAX_DIMENSIONS)
                .forEach(one -> at(one, one.sizeIn(input) / 2)
                        .filter(half -> measurer.of(half) <= MUST_FALL_TO * measurer.of(full))
                        .ifPresent(half -> halved.add(new Halved(one, measurer.of(half)))));
        // Where halving costs about the same in several ways, the largest size gives the best curve.
        halved.sort(Comparator.comparingLong(one -> Math.round(2 * Math.log(one.cost / measurer.of(full)))));
        chosen.run();
        for (Halved one : halved) {
            Optional<GrowthCurve> curve =
                    along(one.dimension, measurer.of(full) > VANISHES * one.cost ? NEAR_SHARES : SHARES);
            if (curve.isPresent()) {
                return curve;
            }
        }
        return Optional.empty();
    }

    private static boolean isDepth(Dimension dimension) {
        return dimension instanceof Dimension.OfValue value && value.extent() == Extent.DEPTH;
    }

    /** Another status means that the server took another way, as for an id that does not exist. */
    private Optional<Reading> at(Dimension dimension, long size) {
        return dimension
                .resize(measurer.least().input(), size)
                .flatMap(measurer::read)
                .filter(reading -> reading.status() == measurer.least().status());
    }

    private Optional<GrowthCurve> along(Dimension dimension, double[] shares) {
        long size = dimension.sizeIn(measurer.least().input());
        TreeMap<Long, Reading> readings = new TreeMap<>();
        readings.put(size, measurer.least());
        for (int i = 0; i < shares.length; i++) {
            long smaller = size <= SMALL ? size - 1 - i : Math.round(size * shares[i]);
            if (smaller > 0) {
                at(dimension, smaller).ifPresent(one -> readings.putIfAbsent(dimension.sizeIn(one.input()), one));
            }
        }
        for (long larger = size + 1; larger <= SMALL && readings.containsKey(larger - 1); larger++) {
            Reading last = readings.lastEntry().getValue();
            Reading next = last.slow().cost(Fitness.TIME) < measurer.limits.millis() / 4
                    ? at(dimension, larger).orElse(last)
                    : last;
            if (measurer.of(next) * MUST_FALL_TO > measurer.of(last)) {
                readings.put(larger, next);
            }
        }
        Optional<Reading> smallest = at(dimension, size > 2 * SMALL ? 1 : 0);
        Optional<GrowthCurve> best = fit(dimension, readings, smallest, measurer.comparedBy);
        if (measurer.comparedBy == Fitness.WORK && measurer.fitness != Fitness.WORK) {
            // A counted loop around a copy or a search in the JDK grows faster than its count.
            for (Fitness other : List.of(Fitness.ALLOC, Fitness.CPU)) {
                GrowthCurve curve = fit(dimension, readings, smallest, other).orElse(null);
                if (curve != null
                        && best.filter(known -> !curve.isClearlySteeperThan(known))
                                .isEmpty()) {
                    best = Optional.of(curve);
                }
            }
        }
        return best;
    }

    private Optional<GrowthCurve> fit(
            Dimension dimension, TreeMap<Long, Reading> readings, Optional<Reading> smallest, Fitness by) {
        List<GrowthCurve.Point> points = new ArrayList<>();
        readings.forEach((size, one) -> points.add(new GrowthCurve.Point(
                size,
                one.slow().cost(measurer.fitness),
                one.slow().cost(Fitness.WORK),
                one.slow().cost(by))));
        double[] values = readings.values().stream()
                .mapToDouble(one -> one.slow().cost(by))
                .toArray();
        double fixed =
                smallest.map(one -> one.slow().cost(by)).orElseGet(() -> Quantiles.median(fast, one -> one.cost(by)));
        return GrowthCurve.fit(dimension, points, by, values, fixed);
    }
}
