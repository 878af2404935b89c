package dev.sonde.profile.summary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.profile.Spending;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TimeSplitTest {
    private static final long MS = 1_000_000;

    @Test
    void handedWorkTakesThePlaceOfWaitingForIt() {
        TimeSplit split = split(
                2,
                200 * MS,
                Map.of("cpu", 20 * MS, "waiting", 160 * MS),
                Map.of("database", 100 * MS, "queueing", 40 * MS));

        assertThat(split.millis())
                .containsAllEntriesOf(
                        Map.of("cpu", 10.0, "database", 50.0, "queueing", 20.0, "waiting", 10.0, "unexplained", 10.0));
    }

    @Test
    void parallelWorkNeverAddsUpToMoreThanTheLatency() {
        TimeSplit split = split(1, 100 * MS, Map.of("waiting", 100 * MS), Map.of("cpu", 300 * MS, "io", 100 * MS));

        assertThat(split.millis())
                .containsAllEntriesOf(Map.of("cpu", 75.0, "io", 25.0, "waiting", 0.0, "unexplained", 0.0));
    }

    private static TimeSplit split(long count, long latencyNanos, Map<String, Long> own, Map<String, Long> handed) {
        TimeSums sums = new TimeSums();
        sums.ended(count, (double) latencyNanos);
        sums.add(new Spending("a", 0, 1, own, handed, Spending.Held.UNKNOWN));
        return sums.split("a").orElseThrow();
    }
}
