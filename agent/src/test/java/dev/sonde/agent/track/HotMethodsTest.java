package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HotMethodsTest {
    private static final int SIZE = 20;
    private static final int LARGE_ID = 1 << 14;

    private final AtomicInteger misses = new AtomicInteger();

    @BeforeEach
    @AfterEach
    void forgetSlots() {
        Probes.install(null);
    }

    private static Lanes lanes(Lanes.Counts counts) {
        return new Lanes(new Losses(), new BudgetShares(HeapBudget.of(40_000_000)), counts, null);
    }

    /** Does what a woven method's start does, and returns what one of its branches does. */
    private Runnable call(Lanes lanes, int method) {
        int page = method / (SIZE / 2);
        int index = 2 * (method % (SIZE / 2));
        long[] hot = Probes.count(page, SIZE, index);
        if (hot != null) {
            return () -> hot[Probes.slot(page, SIZE, index) + 1]++;
        }
        misses.incrementAndGet();
        long[] counters = lanes.current().missed(page, SIZE, index);
        return () -> counters[index + 1]++;
    }

    private static long idOf(int method) {
        return Protocol.methodId(method / (SIZE / 2), method % (SIZE / 2));
    }

    @Test
    void aMethodThatIsCalledOftenSoonCountsWithoutTheLane() throws InterruptedException {
        Lanes lanes = lanes(Lanes.Counts.CALLS);
        Runnable work = () -> {
            for (int i = 0; i < 10_000; i++) {
                call(lanes, 3);
            }
        };
        Thread late;
        do {
            late = new Thread(work);
        } while (late.getId() < LARGE_ID);

        work.run();
        assertThat(misses.getAndSet(0)).isLessThan(200);
        late.start();
        late.join();
        assertThat(misses).hasValue(1);
    }

    @Test
    void callsStayExactWhileArraysGrowAndAreDrained() throws IOException {
        Lanes lanes = lanes(Lanes.Counts.CALLS);
        List<Thread> threads = new ArrayList<>();
        while (threads.size() < 8) {
            Thread next = new Thread(() -> {
                for (int method = 0; method < 2000; method++) {
                    for (int i = 0; i < 150; i++) {
                        call(lanes, method);
                        call(lanes, method / 2);
                    }
                }
            });
            // Half of them share a place in the bridge's table with another.
            if (threads.size() < 4
                    || (next.getId() - threads.get(threads.size() - 4).getId()) % LARGE_ID == 0) {
                threads.add(next);
            }
        }
        Map<Long, Long> calls = new HashMap<>();
        threads.forEach(Thread::start);
        for (boolean running = true; running; ) {
            running = threads.stream().anyMatch(Thread::isAlive);
            lanes.drainTo(Wire.Batch.newBuilder());
            lanes.drainBackground().forEach((method, times, branches) -> calls.merge(method, times, Long::sum));
        }

        assertThat(calls).hasSize(2000);
        for (int method = 0; method < 2000; method++) {
            assertThat(calls.get(idOf(method))).isEqualTo(8 * 150L * (method < 1000 ? 3 : 1));
        }
    }

    @Test
    void aThreadWhoseCountersWereRenewedCountsOnTheNewOnes() throws IOException {
        Lanes lanes = lanes(Lanes.Counts.CALLS);
        long[] total = {0};
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 1000; i++) {
                call(lanes, 3);
            }
            lanes.lackPage();
            for (int batch = 0; batch < 3; batch++) {
                lanes.drainTo(Wire.Batch.newBuilder());
            }
            lanes.drainBackground().forEach((method, times, branches) -> total[0] += times);
        }

        assertThat(total).containsExactly(3000);
    }

    @Test
    void aRunningMethodKeepsItsBranchesWhenTheArrayGrowsAndEachMethodIsReportedOnce() {
        Lanes lanes = lanes(Lanes.Counts.TRACES);
        Runnable onPage = call(lanes, 0);
        for (int i = 0; i < 500; i++) {
            call(lanes, 0);
        }
        Runnable inFirstArray = call(lanes, 0);
        Counters counters = lanes.current().background;
        long[] first = counters.hot();
        for (int i = 0; i < 200 * 500; i++) {
            call(lanes, 1 + i / 200).run();
        }
        onPage.run();
        inFirstArray.run();

        Map<Long, List<Long>> counts = new HashMap<>();
        counters.gather();
        counters.forEach((method, calls, branches) ->
                assertThat(counts.put(method, List.of(calls, branches))).isNull());

        assertThat(counters.hot()).isNotSameAs(first);
        assertThat(counts.remove(idOf(0))).containsExactly(502L, 2L);
        assertThat(counts.values()).hasSize(500).containsOnly(List.of(200L, 200L));
    }

    @Test
    void aProbeOfAnEarlierPlanHasNoSlotOnAPageOfAnotherSize() {
        Lanes lanes = lanes(Lanes.Counts.CALLS);
        for (int i = 0; i < 500; i++) {
            call(lanes, 0);
        }

        assertThat(Probes.count(0, SIZE, 0)).isNotNull();
        assertThat(Probes.count(0, SIZE + 2, 0)).isNull();
    }
}
