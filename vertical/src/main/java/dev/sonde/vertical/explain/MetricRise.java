package dev.sonde.vertical.explain;

import dev.sonde.common.stats.StudentT;
import dev.sonde.profile.metric.Series;
import java.util.Arrays;
import java.util.Optional;

/**
 * Whether one metric is higher during a phenomenon than in its normal steps.
 *
 * @param lag the steps by which it comes first
 * @param p one-sided, allowing for autocorrelation and for the lags that were tried
 * @param separation the share of its variance that lies between the two, from 0 to 1
 */
record MetricRise(Series series, double normal, double during, int lag, double p, double separation) {
    private static final int MAX_LAG = 5;

    /** A lag must raise the difference by this factor to be preferred. */
    private static final double LAG_GAIN = 1.25;

    /**
     * The least autocorrelation that is assumed. A reading that is divided between two steps causes this much by
     * itself.
     */
    private static final double LEAST_AUTOCORRELATION = 0.25;

    private static final double LEAST_VARIATION = 0.01;

    /**
     * The most autocorrelation that is assumed when a metric rises to twice the 90th percentile of its normal steps.
     */
    private static final double LEAP_AUTOCORRELATION = 0.6;

    /** Empty if it was not measured on both sides. */
    static Optional<MetricRise> of(Series series, int[] during, int[] normal) {
        double usual = StepStatistics.mean(series, normal, 0);
        double mean = StepStatistics.mean(series, during, 0);
        if (Double.isNaN(usual) || Double.isNaN(mean)) {
            return Optional.empty();
        }
        int lag = 0;
        for (int earlier = 1; earlier <= MAX_LAG; earlier++) {
            double then = StepStatistics.mean(series, during, earlier);
            if (then > usual && then - usual > LAG_GAIN * (mean - usual)) {
                lag = earlier;
                mean = then;
            }
        }
        Spread before = new Spread(series, normal, 0, usual);
        Spread inside = new Spread(series, during, lag, mean);
        double squares = before.squares + inside.squares;
        double variance = Math.max(
                squares / Math.max(1, before.count + inside.count - 2),
                Math.pow(LEAST_VARIATION * (Math.abs(usual) + Math.abs(mean)), 2));
        // The autocorrelation is the normal steps', since that is what chance would bring into any other steps.
        // But the smooth tail of a warm-up among them makes it nearly 1, and must not hide a leap.
        boolean leaps = mean > 2 * StepStatistics.quantile(Arrays.stream(normal).mapToDouble(series::at), 0.9);
        double rho = Math.min(before.autocorrelation(), leaps ? LEAP_AUTOCORRELATION : 1);
        double worth = (1 - rho) / (1 + rho);
        double error =
                Math.sqrt(variance * (1 / Math.max(1, worth * before.count) + 1 / Math.max(1, worth * inside.count)));
        double t = mean > usual ? (mean - usual) / error : 0;
        double p = t == 0 ? 1 : StudentT.oneSidedP(t, Math.max(1, worth * before.count - 1));
        double between = (mean - usual) * (mean - usual) * before.count * inside.count / (before.count + inside.count);
        return Optional.of(new MetricRise(
                series,
                usual,
                mean,
                lag,
                Math.min(1, (MAX_LAG + 1) * p),
                between == 0 ? 0 : between / (between + squares)));
    }

    double amount() {
        return during - normal;
    }

    private static final class Spread {
        int count;
        double squares;
        double products;

        Spread(Series series, int[] steps, int lag, double mean) {
            for (int i = 0; i < steps.length; i++) {
                double deviation = series.at(steps[i] - lag) - mean;
                if (!Double.isNaN(deviation)) {
                    double previous =
                            i > 0 && steps[i - 1] == steps[i] - 1 ? series.at(steps[i - 1] - lag) - mean : Double.NaN;
                    count++;
                    squares += deviation * deviation;
                    products += Double.isNaN(previous) ? 0 : deviation * previous;
                }
            }
        }

        /** With Kendall's correction for the bias of a short series. */
        double autocorrelation() {
            double estimate = squares > 0 ? products / squares : 0;
            return Math.max(LEAST_AUTOCORRELATION, Math.min(0.99, estimate + (1 + 3 * estimate) / count));
        }
    }
}
