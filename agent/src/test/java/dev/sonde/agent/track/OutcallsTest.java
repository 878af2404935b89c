package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.track.CallerLines.Line;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutcallsTest {
    private static final int MANY = 500_000;

    private record Fleet() implements FleetAccounting {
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
        public Steps borrowOutside() {
            return null;
        }
    }

    /** A fleet's execution whose group and consent the test sets. */
    private static final class Tagged implements AccountedExecution {
        long group = 1;
        boolean withheld;

        @Override
        public long owner() {
            return group;
        }

        @Override
        public boolean isWithheld() {
            return withheld;
        }

        @Override
        public boolean isMasked() {
            return false;
        }

        @Override
        public Steps borrow() {
            return null;
        }

        @Override
        public void losesSpan(long startNanos, long endNanos) {}

        @Override
        public void handsOver() {}

        @Override
        public void rename(String route) {}

        @Override
        public void returns(long latencyNanos, int statusClass) {}

        @Override
        public void unanswered() {}

        @Override
        public void cancel() {}

        @Override
        public void tag(String name, String value) {}
    }

    private final BudgetShares shares = new BudgetShares(HeapBudget.of(1_000_000));
    private final Lanes lanes = new Lanes(new Losses(), shares, Lanes.Counts.CALLS, null);
    private final HandOverTracker handOvers = new HandOverTracker(lanes);
    private final Stopwatch jdbc = new Stopwatch(ThreadLocal.withInitial(() -> new int[1]), 1);
    private final OutcallSums sums = new OutcallSums(new Losses(), shares, new Callees(shares));
    private final Callee callee = new Callee(false, "select a");

    @Test
    void everyStatementIsCounted() {
        for (FleetAccounting fleet : new FleetAccounting[] {null, new Fleet()}) {
            assertThat(run(fleet)).isEqualTo(Map.of("select a", (long) MANY, "select b", MANY / 1000L));
        }
        assertThat(jdbc.calls()).isEqualTo(2L * (MANY + MANY / 1000));
    }

    @Test
    void eachShortStallAmongManyBriefStatementsIsTimedOnceAndInFull() throws InterruptedException {
        Outcalls outcalls = outcalls(List.of(), null);
        for (int stall = 0; stall < 8; stall++) {
            for (int i = 0; i < 5000; i++) {
                executeThroughAPool(outcalls, "select a");
            }
            long before = jdbc.totalNanos(System.nanoTime());
            long start = System.nanoTime();
            Statements.Running stalled = outcalls.statements.execute(this, "select a");
            Thread.sleep(5);
            stalled.stop();
            long most = System.nanoTime() - start;

            long after = jdbc.totalNanos(System.nanoTime());
            assertThat(after - before).isBetween(5_000_000L, most);
        }
        assertThat(outcalls.drain().get(0).getNanos()).isEqualTo(jdbc.totalNanos(System.nanoTime()));
    }

    @Test
    void aStatementIsTimedThoughItsSumHasGoneMeanwhile() throws InterruptedException {
        Outcalls outcalls = outcalls(List.of(), null);
        Statements.Running stalled = outcalls.statements.execute(this, "select a");
        outcalls.drain();
        outcalls.drain();
        Thread.sleep(5);
        stalled.stop();

        Wire.Outcall sum = outcalls.drain().get(0);
        assertThat(sum.getCalls()).isOne();
        assertThat(sum.getNanos()).isGreaterThanOrEqualTo(5_000_000L);
    }

    @Test
    void noCallIsLostWhileAnotherThreadDrains() throws InterruptedException {
        Outcalls outcalls = outcalls(List.of(), null);
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            threads.add(new Thread(() -> {
                for (int call = 0; call < 100_000; call++) {
                    executeThroughAPool(outcalls, "select a");
                }
            }));
        }
        threads.forEach(Thread::start);
        List<Wire.Outcall> drained = new ArrayList<>();
        while (threads.stream().anyMatch(Thread::isAlive)) {
            drained.addAll(outcalls.drainOutside());
        }
        drained.addAll(outcalls.drain());

        assertThat(drained.stream().mapToLong(Wire.Outcall::getCalls).sum()).isEqualTo(300_000);
    }

    @Test
    void aFleetsStatementsGoToTheGroupThatTheirExecutionEndsInOrNowhere() {
        Outcalls outcalls = outcalls(List.of(), new Fleet());
        for (boolean withdraws : new boolean[] {false, true}) {
            Tagged tagged = new Tagged();
            ExecutionSegment segment = handOvers.begin(RunningExecution.ofFleet(tagged, "job"), 0, false);
            for (int i = 0; i < 300; i++) {
                executeThroughAPool(outcalls, i % 3 == 0 ? "select a" : "select b");
            }
            tagged.group = 2;
            tagged.withheld = withdraws;
            handOvers.end(segment);
        }

        assertThat(outcalls.drain())
                .extracting(Wire.Outcall::getOwner, Wire.Outcall::getText, Wire.Outcall::getCalls)
                .containsExactlyInAnyOrder(tuple(2L, "select a", 100L), tuple(2L, "select b", 200L));
        assertThat(outcalls.sums.held.usedBytes()).isZero();
    }

    @Test
    void aDriversStatementNamesThePoolsAroundIt() {
        Outcalls outcalls = outcalls(List.of(), null);
        outcalls.statements.enter(Hook.PREPARE, "the driver's statement", "select a", 0);
        executeThroughAPool(outcalls, null);

        assertThat(outcalls.drain())
                .extracting(Wire.Outcall::getText, Wire.Outcall::getCalls)
                .containsExactly(tuple("select a", 1L));
    }

    @Test
    void theLineIsTheOneThatMadeMostOfTheCalls() {
        int[][] linesAndWeights = {{1, 3}, {2, 4}, {3, 2}, {2, 4}, {1, 2}};
        for (int[] call : linesAndWeights) {
            sums.add(1, callee, 1, 1, new Line(new StackTraceElement("A", "b", "A.java", call[0]), call[1]));
        }

        assertThat(sums.drain(owner -> true).get(0).getSite().getLine()).isEqualTo(2);
    }

    @Test
    void stackWalksDoNotBeginAnewWithEachBatch() {
        sums.add(1, callee, MANY, MANY, null);
        sums.drain(owner -> true);

        OutcallSum sum = sums.of(1, callee);
        int walks = 0;
        for (int i = 0; i < 1000; i++) {
            walks += sum.drawWalk() == 0 ? 0 : 1;
        }
        assertThat(walks).isLessThan(10);
        assertThat(sums.of(2, callee).drawWalk()).isOne();
    }

    @Test
    void walksAreRareWhileACalleeHasOnlyOneLine() {
        sums.add(1, callee, 15, 1, null);
        OutcallSum sum = sums.of(1, callee);
        for (int i = 0; i < 300; i++) {
            callee.foundAt(new StackTraceElement("A", "b", "A.java", 1));
        }
        assertThat(IntStream.range(0, 1000).filter(i -> sum.drawWalk() > 0).count())
                .isLessThan(300);

        callee.foundAt(new StackTraceElement("A", "b", "A.java", 2));
        assertThat(IntStream.range(0, 1000).filter(i -> sum.drawWalk() > 0).count())
                .isEqualTo(1000);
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
        return new Outcalls(includes, handOvers, lanes, fleet, jdbc, null);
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
        Statements.Running running = outcalls.statements.execute("the pool's statement", sql);
        if (outcalls.statements.execute("the driver's statement", sql) != null) {
            throw new AssertionError("One statement was taken for two.");
        }
        running.stop();
    }
}
