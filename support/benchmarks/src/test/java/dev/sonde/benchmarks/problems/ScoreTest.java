package dev.sonde.benchmarks.problems;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.common.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScoreTest {
    private static final Subject TAIL = subject("tail", Subject.Mend.WHOLLY);
    private static final Map<String, Object> PLANTED = problem("tail", "Shop.java", 7, 9);
    private static final Map<String, Object> OTHER = problem("hot-method", "Shop.java", 7, 20);

    @Test
    void theFirstProblemNeedsTheKindTheFileAndAMarkedLine() {
        assertThat(score(9, List.of(PLANTED, OTHER)).isFirst()).isTrue();
        assertThat(score(9, List.of(problem("tail", "Shop.java", 12, 9))).isFirst())
                .isTrue();
        assertThat(score(9, List.of(OTHER, PLANTED)).isFirst()).isFalse();
        assertThat(score(9, List.of(problem("tail", "Shop.java", 8, 9))).isFirst())
                .isFalse();
        assertThat(score(9, List.of(problem("tail", "Servers.java", 7, 9))).isFirst())
                .isFalse();
        assertThat(score(9, List.of()).isFirst()).isFalse();
    }

    @Test
    void aKindWithoutALineNeedsOnlyItsName() {
        Score score = score(
                subject("warm-up", Subject.Mend.WHOLLY), List.of(), 9, List.of(Map.of("kind", "warm-up")), List.of());
        assertThat(score.isFirst()).isTrue();
        assertThat(score.saidMillis()).isEmpty();
    }

    @Test
    void theTwinAlarmsWithThePlantedKindAtAnyRankAndLine() {
        Map<String, Object> elsewhere = problem("tail", "Servers.java", 1, 1);
        assertThat(score(TAIL, List.of(7), 9, List.of(), List.of(OTHER, elsewhere))
                        .isFalseAlarm())
                .isTrue();
        assertThat(score(TAIL, List.of(7), 9, List.of(PLANTED), List.of(OTHER)).isFalseAlarm())
                .isFalse();
    }

    @Test
    void theGainMustBeWithinAThirdOfWhatWasSaidOfThePlantedKind() {
        assertThat(List.of(6.0, 9.0, 12.0))
                .allMatch(gain -> score(gain, List.of(OTHER, PLANTED)).gainFits());
        assertThat(List.of(-9.0, 5.9, 12.1, 20.0))
                .noneMatch(gain -> score(gain, List.of(OTHER, PLANTED)).gainFits());
        assertThat(score(20, List.of(OTHER)).gainFits()).isFalse();
    }

    @Test
    void totalsCompareGainsOnlyWhereTheTwinMendsWholly() {
        Score partly = score(subject("tail", Subject.Mend.PARTLY), List.of(7), 9, List.of(PLANTED), List.of(PLANTED));
        assertThat(Score.Totals.of(List.of(score(9, List.of(PLANTED)), score(9, List.of()), partly)))
                .isEqualTo(new Score.Totals(3, 2, 1, 2, 1));
    }

    @Test
    void eachTargetCanBeMissed() {
        assertThat(new Score.Totals(20, 18, 1, 10, 8).meetTargets()).isTrue();
        assertThat(new Score.Totals(20, 17, 1, 10, 8).meetTargets()).isFalse();
        assertThat(new Score.Totals(20, 18, 2, 10, 8).meetTargets()).isFalse();
        assertThat(new Score.Totals(20, 18, 1, 10, 7).meetTargets()).isFalse();
    }

    @Test
    void marksAreFoundByLineAndMustSuitTheKind() {
        List<String> source = List.of("a();", "b(); // The problem.");
        assertThat(TAIL.rightLines(source)).containsExactly(2);
        assertThatThrownBy(() -> TAIL.rightLines(List.of("a();"))).hasMessageContaining("needs a line");
        assertThatThrownBy(() -> subject("warm-up", Subject.Mend.WHOLLY).rightLines(source))
                .hasMessageContaining("no line");
    }

    @Test
    void everyProgramIsMarkedOnceUnlessItsProblemIsAPattern() throws IOException {
        for (Subject subject : Subject.ALL) {
            Path source = Path.of("../problems/src/main/java/com/example/problems", subject.file());
            assertThat(subject.rightLines(Files.readAllLines(source)).size() > 1)
                    .as(subject.name())
                    .isEqualTo(subject.kind().equals("pattern"));
        }
    }

    private static Subject subject(String kind, Subject.Mend mend) {
        return new Subject(Subject.Batch.FIRST, kind, "Shop", mend, "/shop", 1, 0);
    }

    private static Map<String, Object> problem(String kind, String file, int line, double millis) {
        return Map.of("kind", kind, "file", file, "line", line, "millis", millis);
    }

    private static Score score(double gain, List<?> problems) {
        return score(TAIL, List.of(7, 12), gain, problems, List.of());
    }

    private static Score score(Subject subject, List<Integer> lines, double gain, List<?> problems, List<?> twin) {
        return Score.of(
                subject,
                new Run.Observed(100, 16 + gain, lines),
                answer(problems),
                new Run.Observed(100, 16, lines),
                answer(twin));
    }

    private static JsonNode answer(List<?> problems) {
        return Json.STANDARD.valueToTree(Map.of("problems", problems));
    }
}
