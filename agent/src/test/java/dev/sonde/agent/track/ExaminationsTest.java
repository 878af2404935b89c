package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.hook.Hook;
import dev.sonde.wire.Wire;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class ExaminationsTest {
    private static final String SQL = "select a from b where c = ?";

    private final BudgetShares shares = new BudgetShares(HeapBudget.of(4_000_000));
    private final Lanes lanes = new Lanes(new Losses(), shares, Lanes.Counts.CALLS, null);
    private final HandOverTracker handOvers = new HandOverTracker(lanes);
    private final Examinations examinations = new Examinations(shares.examinations);
    private final Statements statements = new Outcalls(
                    List.of("dev.sonde.agent.track.ExaminationsTest"), handOvers, lanes, null, null, examinations)
            .statements;
    private final UseCaseTotals totals = new UseCaseTotals(1, "job", lanes);

    private List<Wire.Examined> examined(Runnable work) {
        execute(work);
        return drain();
    }

    private void execute(Runnable work) {
        ExecutionSegment segment = handOvers.begin(RunningExecution.summed(totals, "job", false), 0, false);
        work.run();
        handOvers.end(segment);
    }

    private List<Wire.Examined> drain() {
        Wire.Batch.Builder batch = Wire.Batch.newBuilder();
        examinations.drainTo(batch);
        return batch.getExaminedList();
    }

    private Object prepared(String sql, Object... values) {
        Object statement = new Object();
        statements.enter(Hook.PREPARE, statement, sql, 0);
        for (Object value : values) {
            statements.enter(Hook.BIND, statement, value, 0);
        }
        return statement;
    }

    private void assertLoop(IntFunction<Object> statement, int compared, int duplicates) {
        assertThat(examined(() -> {
                    for (int i = 0; i < 10; i++) {
                        statements.execute(statement.apply(i), null).stop();
                    }
                }))
                .extracting(
                        Wire.Examined::getCalls,
                        Wire.Examined::getScattered,
                        Wire.Examined::getCompared,
                        Wire.Examined::getDuplicates)
                .containsExactly(tuple(10L, false, compared, duplicates));
    }

    @Test
    void parametersAreComparedByTheirContent() {
        assertLoop(i -> prepared(SQL, i), 9, 0);
        assertLoop(i -> prepared(SQL, "x", "y" + i % 5), 9, 5);
        assertLoop(i -> prepared(SQL, new BigDecimal("1.5"), new byte[] {1}, "x"), 9, 9);
        assertLoop(i -> prepared("select a from b where c = " + i), 9, 0);
        assertLoop(i -> prepared("select a from b"), 9, 9);
    }

    @Test
    void parametersThatWereNotSeenOrAreTheHostsOwnAreUnknown() {
        Object hostile = new Object() {
            @Override
            public boolean equals(Object other) {
                throw new AssertionError();
            }

            @Override
            public int hashCode() {
                throw new AssertionError();
            }
        };

        assertLoop(i -> prepared(SQL), 0, 0);
        assertLoop(i -> prepared(SQL, hostile), 0, 0);
        assertLoop(i -> prepared(SQL, List.of(hostile)), 0, 0);
    }

    @Test
    void aStatementKeepsItsParametersUntilItGetsOthers() {
        Map<String, Object> cache = new HashMap<>();

        assertLoop(i -> cache.computeIfAbsent(SQL, sql -> prepared(sql, 7)), 9, 9);
    }

    @Test
    void batchesAreNotCounted() {
        assertThat(examined(() -> {
                    for (int i = 0; i < 10; i++) {
                        Object statement = prepared(SQL, i);
                        statements.enter(Hook.BATCH, statement, null, 0);
                        statements.execute(statement, null).stop();
                    }
                }))
                .extracting(Wire.Examined::getCalls)
                .containsExactly(0L);
    }

    @Test
    void callsFromUnlikeLinesAreNoLoop() {
        assertThat(examined(() -> {
                    statements.execute(prepared(SQL, 1), null).stop();
                    statements.execute(prepared(SQL, 2), null).stop();
                    statements.execute(prepared(SQL, 3), null).stop();
                    statements.execute(prepared(SQL, 4), null).stop();
                    statements.execute(prepared(SQL, 5), null).stop();
                }))
                .extracting(Wire.Examined::getCalls, Wire.Examined::getScattered)
                .containsExactly(tuple(5L, true));
    }

    @Test
    void fewOfManyExecutionsAreExaminedAndTheirRoomIsGivenBack() {
        for (int i = 0; i < 10_000; i++) {
            execute(() -> statements.execute(prepared(SQL, 1), null).stop());
        }

        assertThat(drain()).hasSizeBetween(4, 100);
        assertThat(examinations.room.usedBytes()).isZero();
    }
}
