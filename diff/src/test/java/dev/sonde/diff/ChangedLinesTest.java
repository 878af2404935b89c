package dev.sonde.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ChangedLinesTest {
    @Test
    void anInsertedLineIsToldFromTheOneThatItPushedDown() {
        assertThat(ChangedLines.grown(new TreeMap<>(Map.of(10, 20.0)), new TreeMap<>(Map.of(11, 30.0, 12, 21.0))))
                .isEqualTo(11);
        assertThat(ChangedLines.grown(
                        new TreeMap<>(Map.of(10, 90.0, 11, 5.0)), new TreeMap<>(Map.of(11, 92.0, 12, 40.0))))
                .isEqualTo(12);
        assertThat(ChangedLines.grown(new TreeMap<>(), new TreeMap<>())).isZero();
    }
}
