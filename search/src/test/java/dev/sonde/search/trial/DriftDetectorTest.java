package dev.sonde.search.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.request.Request;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DriftDetectorTest {
    private static final Request LIST = Request.get("/orders");

    private static Optional<String> warning(long... work) {
        DriftDetector drift = new DriftDetector();
        for (int run = 0; run < work.length; run++) {
            drift.add(Input.of(LIST), LIST, work[run]);
            // Inputs that are run once must not push out one that is run again and again.
            int first = 1000 * run;
            IntStream.range(first, first + (run == 0 ? 0 : 600))
                    .forEach(other -> drift.add(Input.of(Request.get("/" + other)), LIST, other));
        }
        return drift.warning();
    }

    @Test
    void workThatKeepsRisingAfterAColdStartDrifts() {
        assertThat(warning(90_000, 1000, 1400, 1800, 1800, 2200, 2600).orElseThrow())
                .contains("GET /orders", "from 1,000 to 2,600", "--reset");
    }

    @Test
    void warmUpCachesOneStepAndNoiseDoNot() {
        assertThat(warning(90_000, 5000, 1000, 1000, 1000, 1000, 1000)).isEmpty();
        assertThat(warning(1000, 1000, 9000, 9000, 9000, 9000, 9000)).isEmpty();
        assertThat(warning(1000, 1001, 1002, 1003, 1004, 1005, 1006)).isEmpty();
        assertThat(warning(LongStream.range(0, 12)
                        .map(run -> 1000 + run % 2 * 8000)
                        .toArray()))
                .isEmpty();
    }
}
