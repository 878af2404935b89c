package dev.sonde.search.explain;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.value.Dimension;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.hipparchus.stat.regression.SimpleRegression;
import org.jspecify.annotations.Nullable;

/**
 * How the cost of the slow request grows with one thing in the input.
 *
 * @param measure what the sizes count, as in {@link Dimension#measure}
 * @param exponent the slope of the cost beyond its fixed part, on logarithmic axes, with its standard error
 * @param by what was fitted
 * @param points by size
 */
@JsonPropertyOrder({"parameter", "measure", "text"})
public record GrowthCurve(
        String parameter,
        String measure,
        double exponent,
        double error,
        boolean exponential,
        Fitness by,
        List<Point> points) {
    private static final int LEAST_POINTS = 3;

    /** Only the largest sizes are fitted, since terms of lower order bend the curve below them. */
    private static final int FITTED_POINTS = 4;

    private static final double LEAST_FIT = 0.9;
    private static final double LEAST_EXPONENT = 0.4;
    private static final double STEEP = 4.5;
    private static final double NEAR_WHOLE = 0.25;

    /** {@code cost} is in the fitness's unit. {@code fitted} is the amount of {@code by}; a saved result may lack it. */
    public record Point(
            long size, double cost, double work, @Nullable Double fitted) {}

    /**
     * Nothing unless the points rise smoothly, well above their fixed part and the noise: a step is no growth.
     *
     * @param values for each point, the amount of {@code by}
     */
    static Optional<GrowthCurve> fit(
            Dimension dimension, List<Point> points, Fitness by, double[] values, double fixed) {
        List<double[]> clear = IntStream.range(0, values.length)
                .filter(i -> points.get(i).size > 0 && values[i] - fixed > Math.max(by.resolution(), fixed / 4))
                .mapToObj(i -> new double[] {(double) points.get(i).size, Math.log(values[i] - fixed)})
                .toList();
        if (clear.size() < LEAST_POINTS) {
            return Optional.empty();
        }
        SimpleRegression power =
                regress(clear.subList(Math.max(0, clear.size() - FITTED_POINTS), clear.size()), Math::log);
        boolean exponential = power.getSlope() > STEEP
                && regress(clear, size -> size).getRSquare()
                        > regress(clear, Math::log).getRSquare();
        double exponent = power.getSlope();
        GrowthCurve curve = new GrowthCurve(
                dimension.name(), dimension.measure(), exponent, power.getSlopeStdErr(), exponential, by, points);
        return power.getRSquare() >= LEAST_FIT && exponent >= LEAST_EXPONENT ? Optional.of(curve) : Optional.empty();
    }

    private static SimpleRegression regress(List<double[]> logCosts, DoubleUnaryOperator scale) {
        SimpleRegression regression = new SimpleRegression();
        logCosts.forEach(point -> regression.addData(scale.applyAsDouble(point[0]), point[1]));
        return regression;
    }

    boolean isClearlySteeperThan(GrowthCurve other) {
        return exponent - 2 * error > other.exponent + NEAR_WHOLE;
    }

    boolean isSuperlinear() {
        return exponent > 1 + NEAR_WHOLE;
    }

    /** Such as "about n^2 in its length". */
    @JsonProperty("text")
    public String words() {
        long whole = Math.round(exponent);
        String power = Math.abs(exponent - whole) <= NEAR_WHOLE
                ? whole == 1 ? "n" : "n^" + whole
                : String.format(Locale.ROOT, "n^%.1f", exponent);
        String in = switch (measure) {
            case "items", "properties", "digits", "repeats" -> "the number of its " + measure;
            default -> "its " + measure;
        };
        return (exponential ? "exponential" : "about " + power) + " in " + in;
    }
}
