package dev.sonde.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Outcall;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Stack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Simulated runs of one use case, whose samples never change. */
class TimingsTest {
    private static final Frame SITE = new Frame(new Method("app.Orders", "list", ""), 41, 0, FrameType.JAVA);

    private final Random random = new Random(1);

    private List<ComparedRun> runs(double millis, double stalledShare, String statement, int queries) {
        return runs(millis, stalledShare, statement, queries, 5e5, 0);
    }

    /** The mapper's CPU time is as a part of the application's own. */
    private List<ComparedRun> runs(
            double millis, double stalledShare, String statement, int queries, double queryNanos, double mapper) {
        List<ComparedRun> runs = new ArrayList<>();
        for (int run = 0; run < 3; run++) {
            double speed = Math.exp(0.1 * random.nextGaussian());
            ComparedRunReader reader = new ComparedRunReader(Duration.ZERO);
            reader.weighted(Event.CPU, "list", new Stack(List.of(SITE)), 2e9, 1e7);
            if (mapper > 0) {
                reader.weighted(
                        Event.CPU, "list", Simulation.stack("app.Orders.list;orm.Loader.load"), mapper * 2e9, 1e7);
            }
            reader.weighted(
                    Event.SQL,
                    "list",
                    new Outcall(Event.SQL, statement, SITE).stack(),
                    2000 * queries * queryNanos * speed,
                    queryNanos * speed);
            reader.operations("list", 2000);
            for (int i = 0; i < 2000; i++) {
                reader.latency(
                        "list",
                        1e6
                                * (millis * speed * Math.exp(0.3 * random.nextGaussian())
                                        + (random.nextDouble() < stalledShare ? 200 : 0)),
                        1);
            }
            runs.add(reader.finish(
                    "run",
                    new ProfileInfo(
                            "sonde",
                            0,
                            0,
                            List.of(Event.CPU),
                            Map.of(),
                            Map.of("app.Orders", "Orders.java"),
                            List.of())));
        }
        return runs;
    }

    private Comparison against(List<ComparedRun> after) {
        return Diff.compare(runs(14, 0, "SELECT a", 3), after, DiffOptions.DEFAULT);
    }

    @Test
    void aRareStallShowsInThePercentileThoughTheMeanIsTheSame() {
        Comparison comparison = against(runs(10, 0.02, "SELECT a", 3));

        assertThat(comparison.regressions())
                .extracting(one -> one.timing().what())
                .containsExactly("p99");
        assertThat(comparison.regressions().get(0).timing().millisAfter()).isCloseTo(210, within(8.0));
        Comparison.Latency latency = comparison.useCases().get(0).latency();
        assertThat(latency.after().mean() / latency.before().mean()).isCloseTo(1, within(0.2));
    }

    @Test
    void moreQueriesAreNamedWithTheirLineAndExplainTheMean() {
        List<DiffFinding> regressions = against(runs(120, 0, "SELECT a", 212)).regressions();

        assertThat(regressions).extracting(DiffFinding::place).containsExactly(DiffFinding.Place.SQL);
        DiffFinding only = regressions.get(0);
        assertThat(only.source().file() + ":" + only.source().line()).isEqualTo("Orders.java:41");
        assertThat(only.timing().callsBefore()).isCloseTo(3, within(0.01));
        assertThat(only.timing().callsAfter()).isCloseTo(212, within(0.01));
    }

    @Test
    void fastQueriesThatMultiplyComeBeforeTheMapperThatRunsThem() {
        List.of(2e3, 1e4, 5e4).forEach(this::assertQueriesComeFirst);
    }

    private void assertQueriesComeFirst(double queryNanos) {
        List<DiffFinding> regressions = Diff.compare(
                        runs(14, 0, "SELECT a", 3, queryNanos, 0.1),
                        runs(24, 0, "SELECT a", 42, queryNanos, 1.4),
                        DiffOptions.DEFAULT)
                .regressions();

        assertThat(regressions).extracting(DiffFinding::method).containsExactly("app.Orders.list", "orm.Loader.load");
        DiffFinding first = regressions.get(0);
        assertThat(first.timing().what() + " " + first.source().file() + ":"
                        + first.source().line())
                .isEqualTo("SELECT a Orders.java:41");
        assertThat(first.timing().callsBefore()).isCloseTo(3, within(0.01));
        assertThat(first.timing().callsAfter()).isCloseTo(42, within(0.01));
    }

    @Test
    void moreQueriesThatCostNothingAreNoRegression() {
        assertThat(Diff.compare(
                                runs(14, 0, "SELECT a", 1, 2e3, 0),
                                runs(14, 0, "SELECT a", 3, 2e3, 0),
                                DiffOptions.DEFAULT)
                        .regressions())
                .isEmpty();
    }

    @Test
    void aWaitThatNothingExplainsIsARegressionOfTheMean() {
        assertThat(against(runs(50, 0, "SELECT a", 3)).regressions())
                .extracting(one -> one.timing().what())
                .containsExactly("mean");
    }

    @Test
    void theIntervalOfAStatementThatIsGoneIsAsUncertainAsItsTime() {
        Comparison comparison =
                Diff.compare(runs(14, 0, "SELECT a", 12), runs(8, 0, "SELECT a", 0), DiffOptions.DEFAULT);

        DiffFinding.Size gone = comparison.improvements().get(0).size();

        assertThat(-6.0 / 14).isBetween(gone.low(), gone.high());
        assertThat(gone.high() - gone.low()).isBetween(0.1, 0.4);
    }

    @Test
    void aRewordedStatementIsNoChange() {
        assertThat(against(runs(14, 0, "SELECT t.a", 3)).passed()).isTrue();
    }

    @Test
    void likeRunsRaiseNoAlarm() {
        assertThat(IntStream.range(0, 100)
                        .filter(trial -> !Diff.compare(
                                        runs(14, 0.01, "SELECT a", 3),
                                        runs(14, 0.01, "SELECT a", 3),
                                        DiffOptions.DEFAULT)
                                .passed())
                        .count())
                .isLessThanOrEqualTo(2);
    }
}
