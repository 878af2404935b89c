package dev.sonde.search.explain;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.hipparchus.stat.regression.SimpleRegression;

/**
 * How the cost of the slow request grows with one thing in the input.
 *
 * @param measure what the sizes count, as in {@link dev.sonde.search.value.Dimension#measure}
 * @param exponent the slope of the cost beyond its fixed part, on logarithmic axes, with its standard error
 * @param byWork whether it was fitted to counted work, and not to the cost itself
 * @param points by size
 */
public record Curve(
        String parameter,
        String measure,
        double exponent,
        double error,
        boolean exponential,
        boolean byWork,
        List<Point> points) {
    private static final int LEAST_POINTS = 3;

    /** Only the largest sizes are fitted, since terms of lower order bend the curve below them. */
    private static final int FITTED_POINTS = 4;

    private static final double LEAST_FIT = 0.9;
    private static final double LEAST_EXPONENT = 0.4;
    private static final double STEEP = 4.5;
    private static final double NEAR_WHOLE = 0.25;

    /** {@code cost} is in the fitness's unit. */
    public record Point(long size, double cost, double work) {}

    /** Nothing unless the points rise smoothly, well above {@code fixed} and {@code noise}: a step is no growth. */
    static Optional<Curve> fit(
            String parameter, String measure, List<Point> points, boolean byWork, double fixed, double noise) {
        List<Point> clear = points.stream()
                .filter(point ->
                        point.size > 0 && (byWork ? point.work : point.cost) - fixed > Math.max(noise, fixed / 4))
                .toList();
        if (clear.size() < LEAST_POINTS) {
            return Optional.empty();
        }
        List<Point> fitted = clear.subList(Math.max(0, clear.size() - FITTED_POINTS), clear.size());
        SimpleRegression power = regress(fitted, Math::log, byWork, fixed);
        boolean exponential = power.getSlope() > STEEP
                && regress(clear, size -> size, byWork, fixed).getRSquare()
                        > regress(clear, Math::log, byWork, fixed).getRSquare();
        return power.getRSquare() >= LEAST_FIT && power.getSlope() >= LEAST_EXPONENT
                ? Optional.of(new Curve(
                        parameter, measure, power.getSlope(), power.getSlopeStdErr(), exponential, byWork, points))
                : Optional.empty();
    }

    private static SimpleRegression regress(
            List<Point> points, DoubleUnaryOperator scale, boolean byWork, double fixed) {
        SimpleRegression regression = new SimpleRegression();
        points.forEach(point -> regression.addData(
                scale.applyAsDouble((double) point.size), Math.log((byWork ? point.work : point.cost) - fixed)));
        return regression;
    }

    /** Such as "about n^2 in its length". */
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
