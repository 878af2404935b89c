package dev.sonde.benchmarks.cost;

import dev.sonde.common.stats.SampleMean;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A mode against others of the same rounds, with its 95% interval. One round gives no interval, and none no value. */
record Estimate(double value, double low, double high) {
    private static final String NONE = Mode.Kind.NONE.word();
    private static final String CONTROL = Mode.Kind.CONTROL.word();

    /** What a mode is compared with. The mean of both JVMs without an agent is steadier than one. */
    static List<String> baselines(String mode) {
        return mode.equals(CONTROL) || mode.equals(NONE) ? List.of(NONE) : List.of(NONE, CONTROL);
    }

    /** The geometric mean of the ratios within rounds. */
    static Estimate ratio(Results results, String mode, List<String> bases, ToDoubleFunction<Cost> measure) {
        Estimate logs = difference(results, mode, bases, cost -> Math.log(measure.applyAsDouble(cost)));
        return new Estimate(Math.exp(logs.value), Math.exp(logs.low), Math.exp(logs.high));
    }

    static Estimate difference(Results results, String mode, List<String> bases, ToDoubleFunction<Cost> measure) {
        double[] differences = results.with(mode).stream()
                .filter(block -> bases.stream().allMatch(base -> block.of(base).isPresent()))
                .mapToDouble(block -> mean(block, Stream.of(mode), measure) - mean(block, bases.stream(), measure))
                .toArray();
        if (differences.length < 2) {
            return new Estimate(differences.length == 0 ? Double.NaN : differences[0], Double.NaN, Double.NaN);
        }
        SampleMean mean = SampleMean.of(differences);
        return new Estimate(mean.mean(), mean.low(), mean.high());
    }

    private static double mean(Results.Block block, Stream<String> modes, ToDoubleFunction<Cost> measure) {
        return modes.map(mode -> block.of(mode).orElseThrow())
                .mapToDouble(measure)
                .average()
                .orElseThrow();
    }

    /** @param number the format of one number */
    String describe(String number) {
        if (Double.isNaN(value)) {
            return "unknown";
        }
        return Double.isNaN(low)
                ? String.format(Locale.ROOT, number, value)
                : String.format(Locale.ROOT, number + " (" + number + " to " + number + ")", value, low, high);
    }
}
