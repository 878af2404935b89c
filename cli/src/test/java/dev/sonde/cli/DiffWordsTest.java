package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.core.diff.Comparison;
import dev.sonde.core.diff.DiffOptions;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiffWordsTest {
    @Test
    void theVerdictSaysWhenFindingNothingProvesLittle() {
        assertThat(verdict(0.05)).isEqualTo("No regression found");
        assertThat(verdict(null)).isEqualTo("No regression found, but too little data");
        assertThat(verdict(0.05, "GET /a")).isEqualTo("No regression found; not every use case could be compared");
    }

    private static String verdict(Double detectable, String... uncompared) {
        Comparison comparison = new Comparison(
                null,
                Comparison.Replication.RUNS,
                3,
                3,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(uncompared),
                1,
                detectable,
                null,
                List.of());
        return new DiffWords(comparison, DiffOptions.DEFAULT).verdict();
    }
}
