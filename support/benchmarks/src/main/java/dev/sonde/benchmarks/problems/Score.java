package dev.sonde.benchmarks.problems;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.OptionalDouble;

/**
 * How Sonde's answers for a subject and its twin compare with what was planted.
 *
 * @param problems those reported for the slow program, costliest first
 * @param twinKinds the kinds reported for the twin
 * @param gainMillis what the twin saves on a request, by the clients' clock
 */
record Score(
        Subject subject, List<Integer> rightLines, List<JsonNode> problems, List<String> twinKinds, double gainMillis) {
    /** The counts over some subjects, of which {@code whollyMended} have a gain to compare. */
    record Totals(long subjects, long first, long falseAlarms, long whollyMended, long gainsFit) {
        static Totals of(List<Score> scores) {
            return new Totals(
                    scores.size(),
                    scores.stream().filter(Score::isFirst).count(),
                    scores.stream().filter(Score::isFalseAlarm).count(),
                    scores.stream().filter(Score::isWhollyMended).count(),
                    scores.stream()
                            .filter(score -> score.isWhollyMended() && score.gainFits())
                            .count());
        }

        /** First in 90%, a false alarm in at most 1 of 20, and a fitting gain in 8 of 10. */
        boolean meetTargets() {
            return 10 * first >= 9 * subjects && 20 * falseAlarms <= subjects && 10 * gainsFit >= 8 * whollyMended;
        }
    }

    static Score of(Subject subject, Run.Observed slow, JsonNode slowAnswer, Run.Observed twin, JsonNode twinAnswer) {
        return new Score(
                subject,
                slow.rightLines(),
                slowAnswer.required("problems").valueStream().toList(),
                twinAnswer
                        .required("problems")
                        .valueStream()
                        .map(Score::kind)
                        .distinct()
                        .toList(),
                slow.meanMillis() - twin.meanMillis());
    }

    /** Whether the planted problem comes first, with the right line where it has one. */
    boolean isFirst() {
        if (problems.isEmpty() || !kind(problems.get(0)).equals(subject.kind())) {
            return false;
        }
        JsonNode first = problems.get(0);
        return rightLines.isEmpty()
                || (first.path("file").asText().equals(subject.file())
                        && rightLines.contains(first.path("line").asInt()));
    }

    boolean isFalseAlarm() {
        return twinKinds.contains(subject.kind());
    }

    boolean isWhollyMended() {
        return subject.mend() == Subject.Mend.WHOLLY;
    }

    /** The time at stake in the costliest problem of the planted kind, whatever its rank. */
    OptionalDouble saidMillis() {
        return problems.stream()
                .filter(problem -> kind(problem).equals(subject.kind()))
                .limit(1)
                .map(problem -> problem.path("millis"))
                .filter(JsonNode::isNumber)
                .mapToDouble(JsonNode::asDouble)
                .findFirst();
    }

    /** Whether the gain differs from the time said by at most a third of that time. Saying none is a miss. */
    boolean gainFits() {
        return saidMillis().stream().anyMatch(said -> Math.abs(gainMillis - said) <= said / 3);
    }

    static String kind(JsonNode problem) {
        return problem.path("kind").asText();
    }
}
