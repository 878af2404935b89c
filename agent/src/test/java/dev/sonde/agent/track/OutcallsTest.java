package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Wire;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class OutcallsTest {
    private static final int MANY = 500_000;

    private record Fleet(boolean inFull) implements FleetAccounting {
        @Override
        public AccountedExecution begin(String useCase, boolean overHttp, AccountedExecution outer) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void declare(String path) {}

        @Override
        public String template(String route) {
            return route;
        }

        @Override
        public boolean wantsInFull(AccountedExecution visit) {
            return inFull;
        }

        @Override
        public Steps borrowOutside() {
            return null;
        }
    }

    private final BudgetShares shares = new BudgetShares(HeapBudget.of(1_000_000));
    private final OutcallSums sums = new OutcallSums(new Losses(), shares.outcallSums, new Callees(shares));
    private final Callee callee = new Callee(false, "select a");
    private int timed;

    @Test
    void aFleetTimesFewOfManyBriefStatementsAndStillEstimatesTheirNumber() {
        Map<String, Long> calls = run(new Fleet(false));

        assertThat(timed).isLessThan(MANY / 10);
        assertThat(calls.get("select a")).isCloseTo(MANY, withinPercentage(8));
        assertThat(calls).containsOnlyKeys("select a", "select b").containsEntry("select b", MANY / 1000L);
    }

    @Test
    void aRecordingAndACohortAtFullDetailCountEveryStatement() {
        assertThat(run(null)).containsEntry("select a", (long) MANY);
        assertThat(run(new Fleet(true))).containsEntry("select a", (long) MANY);
    }

    @Test
    void slowStatementsAreNeverSampled() {
        sums.add(1, callee, MANY, 100_000, null, 0);

        assertThat(sums.drawTiming(1, callee)).isOne();
    }

    @Test
    void aRareUseCaseIsCountedExactlyBesideAnotherThatRunsItsStatementAllTheTime() {
        sums.add(1, callee, MANY, 1000, null, 0);
        sums.add(2, callee, 10, 1000, null, 0);

        assertThat(sums.drawTiming(1, callee)).isNotEqualTo(1);
        assertThat(sums.drawTiming(2, callee)).isOne();
    }

    @Test
    void eachUploadBeginsExact() {
        sums.add(1, callee, MANY, 1000, null, 0);
        sums.drain(owner -> true);

        assertThat(sums.drawTiming(1, callee)).isOne();
    }

    @Test
    void aStatementsLineIsNeverInAPackageThatOnlyBeginsLikeAnIncludedOne() {
        Outcalls lookalike = outcalls(List.of("org.jun"), null);
        Outcalls included = outcalls(List.of("org.junit"), null);
        executeThroughAPool(lookalike, "select a");
        executeThroughAPool(included, "select a");

        assertThat(lookalike.drain().get(0).hasSite()).isFalse();
        assertThat(included.drain().get(0).getSite().getClassName()).startsWith("org.junit.");
    }

    private Outcalls outcalls(List<String> includes, FleetAccounting fleet) {
        Lanes lanes = new Lanes(new Losses(), shares, Lanes.Counts.CALLS, null);
        return new Outcalls(includes, new HandOverTracker(lanes), lanes, fleet);
    }

    private Map<String, Long> run(FleetAccounting fleet) {
        Outcalls outcalls = outcalls(List.of(), fleet);
        for (int i = 0; i < MANY; i++) {
            executeThroughAPool(outcalls, "select a");
            if (i % 1000 == 0) {
                executeThroughAPool(outcalls, "select b");
            }
        }
        return outcalls.drain().stream().collect(Collectors.toMap(Wire.Outcall::getText, Wire.Outcall::getCalls));
    }

    private void executeThroughAPool(Outcalls outcalls, String sql) {
        Object token = outcalls.execute("the pool's statement", sql);
        if (outcalls.execute("the driver's statement", sql) != null) {
            throw new AssertionError("One statement was taken for two.");
        }
        if (token instanceof Outcalls.Call call) {
            timed++;
            call.stop();
        } else {
            ((Outcalls.Untimed) token).stop();
        }
    }
}
