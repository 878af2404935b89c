package dev.sonde.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchSizeTest {
    /** The pauses, in milliseconds, of a simulated JVM that changes 5,000 classes. */
    private static List<Double> pauses(double fixedMillis, double classMillis) {
        BatchSize size = new BatchSize();
        List<Double> pauses = new ArrayList<>();
        for (int left = 5000; left > 0; ) {
            int classes = Math.min(left, size.classes());
            double millis = fixedMillis + classes * classMillis;
            size.measured(classes, (long) (millis * 1e6));
            pauses.add(millis);
            left -= classes;
        }
        return pauses;
    }

    @Test
    void batchesGrowOnlyAsFarAsTheirPausesAllow() {
        assertThat(pauses(5, 0.01)).hasSizeLessThan(20);
        assertThat(pauses(10, 0.5)).hasSizeLessThan(100).allMatch(millis -> millis <= 40);
    }

    @Test
    void aLongFixedPartIsNotRepeatedForEveryFewClasses() {
        assertThat(pauses(150, 0.1)).hasSizeLessThan(30);
    }

    @Test
    void aLongPauseShrinksTheNextBatch() {
        BatchSize size = new BatchSize();
        for (int i = 0; i < 4; i++) {
            size.measured(size.classes(), 10_000_000);
        }
        size.measured(256, 160_000_000);

        assertThat(size.classes()).isEqualTo(64);
    }
}
