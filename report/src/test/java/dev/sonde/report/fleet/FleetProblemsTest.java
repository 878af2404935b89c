package dev.sonde.report.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.fleet.query.FleetUseCase;
import dev.sonde.profile.summary.OutcallCost;
import dev.sonde.report.text.LikelyProblem;
import java.util.List;
import org.junit.jupiter.api.Test;

class FleetProblemsTest {
    private static final String ROUTE = "GET /orders";
    private static final long EXECUTIONS = 100;

    private static OutcallCost call(String kind, String text, int line, int each, double millisOfOne) {
        long calls = each * EXECUTIONS;
        return new OutcallCost(
                kind,
                text,
                ROUTE,
                calls,
                (double) each,
                (double) calls * millisOfOne,
                "app.Orders.list",
                "Orders.java",
                line);
    }

    private static List<LikelyProblem> problems(double latencyMillis, OutcallCost... calls) {
        FleetUseCase.Latency latency = new FleetUseCase.Latency(latencyMillis, latencyMillis, latencyMillis);
        FleetUseCase useCase = new FleetUseCase(ROUTE, EXECUTIONS, 1, 1, 0, 0, 0, null, latency, false, null);
        return FleetProblems.of(List.of(useCase), List.of(calls));
    }

    @Test
    void aLinesLoopIsOneProblemAndTheCostliestComesFirst() {
        List<LikelyProblem> problems = problems(
                100,
                call("sql", "insert into a values (?)", 7, 20, 0.2),
                call("sql", "select b from c", 7, 10, 0.1),
                call("http", "GET rates/today", 9, 1, 60));

        assertThat(problems)
                .extracting(LikelyProblem::sentence)
                .containsExactly(
                        "Likely a slow call in GET /orders at Orders.list (Orders.java:9): 60.0 ms a call.",
                        "Likely N+1 queries in GET /orders at Orders.list (Orders.java:7): 30 an execution.");
        assertThat(problems.get(1).remedy()).contains("executeBatch");
    }

    @Test
    void shortLoopsCommitsHiddenTextsAndSmallSharesAreNoProblems() {
        assertThat(problems(
                        1000,
                        call("sql", "select a from b", 1, 4, 1),
                        call("sql", "commit", 2, 9, 1),
                        call("sql", "", 3, 50, 20),
                        call("sql", "select c from d", 4, 1, 50)))
                .isEmpty();
    }
}
