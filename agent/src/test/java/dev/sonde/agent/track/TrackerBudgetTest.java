package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.PackedBatch;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@SuppressWarnings("EnumOrdinal") // As a probe passes a hook.
class TrackerBudgetTest {
    private static final int PAGES = 400;
    private static final int PAGE_SIZE = 200;

    private final HeapBudget budget = HeapBudget.forTables(32 << 20);
    private final List<Wire.Batch> batches = new ArrayList<>();
    private Tracker tracker;

    private void start(Wire.Plan.Builder plan) {
        tracker = new Tracker(plan.build(), metric -> () -> 0, WritableFolders.NONE, null, new BudgetShares(budget));
        Probes.expectPage(PAGE_SIZE);
        Probes.install(tracker);
    }

    @AfterEach
    void stop() {
        Probes.install(null);
    }

    private Wire.Batch collect() throws IOException {
        Wire.Batch.Builder batch = Wire.Batch.newBuilder();
        tracker.drainTo(batch);
        batches.add(PackedBatch.unpacked(batch.build()));
        tracker.releaseBatch();
        return batches.get(batches.size() - 1);
    }

    private static void run(String useCase, Runnable work) {
        Object token = Probes.enter(Hook.NAMED.ordinal(), useCase, null, 0);
        work.run();
        Probes.leave(token);
    }

    private static void call(int page, int method) {
        if (Probes.count(page, PAGE_SIZE, 2 * method) == null) {
            assertThat(Probes.missed(page, PAGE_SIZE, 2 * method).length >= PAGE_SIZE)
                    .isTrue();
        }
    }

    private List<Wire.UseCase> useCases() {
        return batches.stream()
                .flatMap(batch -> batch.getUseCasesList().stream())
                .toList();
    }

    private List<String> losses() {
        return batches.stream()
                .flatMap(batch -> batch.getLossesMap().keySet().stream())
                .distinct()
                .toList();
    }

    @Test
    void totalsStayRightWhenNamesAndStatementsOutgrowTheBudget() throws IOException {
        start(Wire.Plan.newBuilder().setOutcalls(true));
        for (int i = 1; i <= 50_000; i++) {
            String sql = "select c" + i + " from t";
            run("job " + i, () -> Probes.leave(Probes.execute(this, sql)));
            if (i % 2500 == 0) {
                collect();
            }
        }

        assertThat(useCases().stream()
                        .flatMap(one -> one.getExecutionsList().stream())
                        .mapToLong(Long::longValue)
                        .sum())
                .isEqualTo(50_000);
        assertThat(batches.stream()
                        .flatMap(one -> one.getOutcallsList().stream())
                        .mapToLong(Wire.Outcall::getCalls)
                        .sum())
                .isEqualTo(50_000);
        assertThat(losses())
                .anyMatch(loss -> loss.startsWith("executions are under the name (other), since the agent's share"))
                .anyMatch(loss -> loss.startsWith("queries or outbound calls are under the name (other)"))
                .noneMatch(loss -> loss.startsWith("hooks"));
    }

    @Test
    void callsStayExactWhenThreadsHaveNoRoomForPages() throws Exception {
        start(Wire.Plan.newBuilder().setCountCalls(true));
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            String useCase = "job " + i % 2;
            threads.add(new Thread(() -> {
                for (int round = 0; round < 200; round++) {
                    run(useCase, () -> {
                        for (int page = 0; page < PAGES; page++) {
                            call(page, 7);
                        }
                    });
                }
            }));
        }
        threads.forEach(Thread::start);
        while (threads.stream().anyMatch(Thread::isAlive)) {
            threads.get(7).join(5);
            collect();
        }
        collect();

        Map<String, Long> calls = new HashMap<>();
        for (Wire.UseCase useCase : useCases()) {
            for (int i = 0; i < useCase.getMethodsCount(); i++) {
                calls.merge(useCase.getName() + " " + useCase.getMethods(i), useCase.getCalls(i), Long::sum);
            }
        }
        assertThat((long) PAGES * PAGE_SIZE * Long.BYTES)
                .as("one thread's pages")
                .isGreaterThan(budget.limitBytes() / 2);
        assertThat(calls).hasSize(2 * PAGES);
        assertThat(calls.values()).containsOnly(4 * 200L);
        assertThat(batches).noneMatch(Wire.Batch::getCountsLost);
    }

    @Test
    void countsLeaveRoomForTheNamesOfLaterUseCases() {
        BudgetShares shares = new BudgetShares(budget);

        for (HeapBudget counts : List.of(shares.counters, shares.sharedCalls, shares.wovenClasses)) {
            assertThat(counts.reserve(counts.freeBytes())).isTrue();
        }

        assertThat(shares.useCases.freeBytes()).isGreaterThan(5L * UseCaseTotals.BYTES);
    }

    @Test
    void aBatchSaysSoWhenCallsWentUncounted() throws IOException {
        start(Wire.Plan.newBuilder().setCountCalls(true));
        run("job", () -> {
            for (int method = 0; method < PAGES * PAGE_SIZE / 2; method++) {
                call(method % PAGES, method / PAGES);
            }
        });

        assertThat(collect().getCountsLost()).isTrue();
    }

    @Test
    void itAsksForABatchBeforeASpanIsLost() throws IOException {
        start(Wire.Plan.newBuilder());
        for (int i = 0; i < 100_000; i++) {
            run("job", () -> {});
            if (i % 500 == 0 && tracker.isCrowded()) {
                collect();
            }
        }
        collect();

        assertThat(losses()).isEmpty();
        assertThat(batches.stream()
                        .flatMap(one -> one.getSpansList().stream())
                        .mapToInt(Wire.Spans::getOwnersCount)
                        .sum())
                .isEqualTo(100_000);
    }
}
