package dev.sonde.report.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.diff.Balance;
import dev.sonde.diff.Comparison;
import dev.sonde.diff.DiffFinding;
import dev.sonde.profile.Event;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiffWordsTest {
    private static final Comparison.Basis BASIS =
            new Comparison.Basis("cpu", Event.NANOSECONDS, Comparison.Replication.RUNS, 3, 3, 0.01, 0.02, 1);
    private static final Comparison.Sides SIDES = new Comparison.Sides(List.of(), List.of(), 0, List.of());

    @Test
    void theVerdictSaysWhenFindingNothingProvesLittle() {
        assertThat(verdict(0.05)).isEqualTo("No regression found");
        assertThat(verdict(null)).isEqualTo("No regression found, but too little data");
        assertThat(verdict(0.05, "GET /a")).isEqualTo("No regression found; not every use case could be compared");
    }

    @Test
    void findingsThatDoNotAddUpAreSaidNotTo() {
        Comparison partly = measuredDouble(0.2);
        DiffWords words = new DiffWords(partly);

        assertThat(String.join("\n", DiffMarkdown.lines(words.answer(finding -> List.of()))))
                .contains("In `u`, the findings on methods (+20.0%) do not add up to the measured change (+100.0%).");
        Balance balance = partly.useCases().get(0).balance();
        assertThat(balance).isEqualTo(new Balance(0.2, 0.8, false));
        assertThat(new DiffWords(measuredDouble(0.9)).remainders(name -> name)).isEmpty();
    }

    private static Comparison measuredDouble(double found) {
        DiffFinding finding = new DiffFinding(
                "m",
                "u",
                new DiffFinding.Size(found, found, found, 0, 0, found),
                DiffFinding.Origin.of(DiffFinding.Place.SELF),
                1,
                2,
                null,
                DiffFinding.Source.UNKNOWN,
                null);
        Comparison.PerOperation each = new Comparison.PerOperation(1e6, 2e6, 1, 0.8, 1.2, 0.3);
        Comparison.UseCase useCase = new Comparison.UseCase("u", 1, 100, 200, 0.05, each, null, null, null, null);
        return new Comparison(
                BASIS, 0.05, null, List.of(finding), List.of(), List.of(), List.of(useCase), List.of(), SIDES);
    }

    private static String verdict(Double detectable, String... uncompared) {
        Comparison comparison = new Comparison(
                BASIS, detectable, null, List.of(), List.of(), List.of(), List.of(), List.of(uncompared), SIDES);
        return new DiffWords(comparison).verdict();
    }
}
