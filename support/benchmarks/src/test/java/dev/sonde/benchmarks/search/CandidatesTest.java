package dev.sonde.benchmarks.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.benchmarks.search.Candidates.Calls;
import dev.sonde.http.request.Request;
import dev.sonde.profile.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CandidatesTest {
    @Test
    void keepsLowMethodsThatFewRequestsCallExactlyOnce() {
        List<Calls> alone = List.of(
                calls("/a", "everywhere", "good", "ranked", "loop", "loop", "loopInASequence", "firstTime", "lambda$a"),
                calls("/a", "everywhere", "good", "ranked", "loop", "loop", "loopInASequence", "lambda$a"),
                calls("/b", "everywhere", "half"),
                calls("/c", "everywhere", "half"),
                calls("/d", "everywhere"));
        List<Calls> inSequences = List.of(calls("/a", "loopInASequence", "loopInASequence"));

        assertThat(Candidates.of(alone, inSequences, List.of(method("ranked"))).methods())
                .containsExactly(method("good"));
    }

    @Test
    void aSeedDrawsItsOwnNineMethods() {
        Candidates candidates = new Candidates(
                IntStream.range(0, 200).mapToObj(i -> method("m" + i)).toList());

        assertThat(candidates.draw(1))
                .hasSize(9)
                .doesNotHaveDuplicates()
                .isEqualTo(candidates.draw(1))
                .isNotEqualTo(candidates.draw(2));
    }

    private static Calls calls(String path, String... names) {
        Map<Method, Double> counts = new HashMap<>();
        for (String name : names) {
            counts.merge(method(name), 1.0, Double::sum);
        }
        return new Calls(Request.get(path), counts);
    }

    private static Method method(String name) {
        return new Method("a.B", name, "()V");
    }
}
