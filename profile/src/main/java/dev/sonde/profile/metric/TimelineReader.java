package dev.sonde.profile.metric;

import dev.sonde.common.InputException;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Setup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gathers a recording's readings into a {@link Timeline}. The step is the tick, doubled until the steps are few enough. */
public final class TimelineReader implements ProfileSink {
    /**
     * The most series of threads and other parts that are kept for one JVM. Those of the whole process are always kept.
     */
    private static final int MAX_PARTS = 2000;

    private record Key(String metric, long thread, String part) {}

    private final int maxSteps;
    private final Predicate<Readings> wanted;
    private final Map<Integer, OfJvm> jvms = new TreeMap<>();

    public TimelineReader(int maxSteps, Predicate<Readings> wanted) {
        this.maxSteps = maxSteps;
        this.wanted = wanted;
    }

    @Override
    public void sample(Sample sample) {}

    @Override
    public boolean wants(Event event) {
        return false;
    }

    @Override
    public void setup(Setup setup) {
        jvms.put(setup.jvm(), new OfJvm(setup));
    }

    @Override
    public void readings(Readings readings) {
        OfJvm jvm = jvms.get(readings.jvm());
        if (jvm != null && (readings.isWhole() || wanted.test(readings))) {
            jvm.add(readings);
        }
    }

    /** The first of {@link #all}. */
    public Optional<Timeline> finish() {
        return all().findFirst();
    }

    /** One for each JVM that has readings, by falling time in use cases, and then by falling length. */
    public Stream<Timeline> all() {
        return jvms.values().stream()
                .filter(jvm -> jvm.endNanos > 0)
                .sorted(Comparator.comparingDouble((OfJvm jvm) -> -jvm.useCaseNanos)
                        .thenComparingDouble(jvm -> -jvm.measuredNanos))
                .map(OfJvm::timeline);
    }

    public Timeline require(Path file) {
        return finish().orElseThrow(
                        () -> new InputException(file + " holds no metrics. Make a recording with 'sonde record'."));
    }

    private final class OfJvm {
        private final Setup setup;
        private final Map<Key, Bins> series = new HashMap<>();
        private long stepNanos;
        private long endNanos;
        private double useCaseNanos;
        private double measuredNanos;
        private int parts;

        OfJvm(Setup setup) {
            this.setup = setup;
            this.stepNanos = Math.max(1, setup.tickNanos());
        }

        void add(Readings readings) {
            Key key = new Key(readings.metric(), readings.thread(), readings.part());
            if (!series.containsKey(key) && !readings.isWhole() && ++parts > MAX_PARTS) {
                return;
            }
            Bins bins = series.computeIfAbsent(key, absent -> new Bins());
            boolean level = MetricCatalogue.of(readings.metric()).kind() == Metric.Kind.LEVEL;
            boolean isTime = readings.isWhole() && readings.metric().equals(Metric.TIME);
            long start = readings.startNanos();
            for (int i = 0; i < readings.values().size(); i++) {
                long length = readings.lengthsNanos().get(i);
                if (length > 0 && start + length > 0) {
                    reach(start + length);
                    bins.add(start, length, readings.values().get(i), level, stepNanos);
                    useCaseNanos += isTime ? readings.values().get(i) : 0;
                    measuredNanos += isTime ? (double) length : 0;
                }
                start += length;
            }
        }

        private void reach(long nanos) {
            endNanos = Math.max(endNanos, nanos);
            while (endNanos / stepNanos >= maxSteps) {
                stepNanos *= 2;
                series.values().forEach(Bins::doubleStep);
            }
        }

        Timeline timeline() {
            int size = (int) Math.max(1, (endNanos + stepNanos / 2) / stepNanos);
            List<Series> all = new ArrayList<>();
            series.forEach((key, bins) -> {
                Metric metric = MetricCatalogue.of(key.metric);
                Bins coverage = series.getOrDefault(
                        new Key(key.metric, 0, ""), series.getOrDefault(new Key(Metric.TIME, 0, ""), bins));
                double[] values = bins.values(size, stepNanos, metric.kind() == Metric.Kind.LEVEL, coverage);
                all.add(new Series(metric, key.thread, key.part, values));
            });
            return new Timeline(setup, stepNanos, size, all);
        }
    }
}
