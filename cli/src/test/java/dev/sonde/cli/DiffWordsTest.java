package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.diff.Balance;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffFinding;
import dev.sonde.diff.DiffOptions;
import dev.sonde.diff.DiffReport;
import dev.sonde.profile.Event;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiffWordsTest {
    @Test
    void theVerdictSaysWhenFindingNothingProvesLittle() {
        assertThat(verdict(0.05)).isEqualTo("No regression found");
        assertThat(verdict(null)).isEqualTo("No regression found, but too little data");
        assertThat(verdict(0.05, "GET /a")).isEqualTo("No regression found; not every use case could be compared");
    }

    @Test
    void findingsThatDoNotAddUpAreSaidNotTo() {
        Comparison partly = measuredDouble(0.2);
        DiffWords words = new DiffWords(partly, DiffOptions.DEFAULT);

        assertThat(String.join("\n", DiffMarkdown.lines(partly, words, List.of())))
                .contains("In `u`, the findings on methods (+20.0%) do not add up to the measured change (+100.0%).");
        Balance balance = DiffReport.of(partly, DiffOptions.DEFAULT, List.of(), List.of(), Duration.ZERO, List.of())
                .useCases()
                .get(0)
                .balance();
        assertThat(balance).isEqualTo(new Balance(0.2, 0.8, false));
        assertThat(new DiffWords(measuredDouble(0.9), DiffOptions.DEFAULT).remainders(name -> name))
                .isEmpty();
    }

    private static Comparison measuredDouble(double found) {
        DiffFinding finding = new DiffFinding(
                "m",
                "u",
                found,
                found,
                found,
                0,
                0,
                found,
                DiffFinding.Place.SELF,
                "",
                List.of(),
                1,
                2,
                null,
                "",
                0,
                null);
        Comparison.PerOperation each = new Comparison.PerOperation(1e6, 2e6, 1, 0.8, 1.2, 0.3);
        return new Comparison(
                Event.CPU,
                Comparison.Replication.RUNS,
                3,
                3,
                List.of(finding),
                List.of(),
                List.of(),
                List.of(new Comparison.UseCase("u", 1, 100, 200, each, 0.05, null, null)),
                List.of(),
                1,
                0.05,
                null,
                List.of());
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
