package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;

class LanesTest {
    private static final int TABLE = 1 << 14;
    private static final int CALLS = 1000;

    private final Lanes lanes =
            new Lanes(new Losses(), new BudgetShares(HeapBudget.of(4_000_000)), Lanes.Counts.FLOW, null);
    private final Map<Thread, Long> counted = new ConcurrentHashMap<>();
    private final Map<Thread, Integer> misses = new ConcurrentHashMap<>();

    @Test
    void threadsWhoseIdsCollideEachCountTheirOwnCalls() throws Exception {
        Phaser inStep = new Phaser(3);
        List<Thread> threads = new ArrayList<>();
        while (threads.size() < 3) {
            Thread next = new Thread(() -> count(inStep));
            if (threads.isEmpty() || (next.getId() - threads.get(0).getId()) % TABLE == 0) {
                threads.add(next);
            }
        }

        run(threads);

        assertThat(counted.values()).hasSize(3).containsOnly((long) CALLS);
    }

    @Test
    void aThreadWithALargeIdMissesItsPageOnlyOnce() throws Exception {
        Thread thread;
        do {
            thread = new Thread(() -> count(new Phaser(1)));
        } while (thread.getId() < TABLE);

        run(List.of(thread));

        assertThat(counted.get(thread)).isEqualTo(CALLS);
        assertThat(misses.get(thread)).isOne();
    }

    @Test
    void aThreadWithASmallIdMissesEachPageOnlyOnceWhileItsTableGrows() {
        assertThat(Thread.currentThread().getId()).isLessThan(TABLE);
        Probes.install(null);
        int missed = 0;
        for (int page : new int[] {1, 1, 500, 1, 500, 9000, 1, 500, 9000}) {
            if (Probes.call(page, 2, 0) == null) {
                lanes.current().missed(page, 2, 0);
                missed++;
            }
        }

        assertThat(missed).isEqualTo(3);
        assertThat(lanes.current().background.find(1, 2)[0]).isEqualTo(4);
        Probes.install(null);
    }

    private static void run(List<Thread> threads) throws InterruptedException {
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }

    private void count(Phaser inStep) {
        for (int i = 0; i < CALLS; i++) {
            if (Probes.call(7, 2, 0) == null) {
                lanes.current().missed(7, 2, 0);
                misses.merge(Thread.currentThread(), 1, Integer::sum);
            }
            inStep.arriveAndAwaitAdvance();
        }
        counted.put(Thread.currentThread(), lanes.current().background.find(7, 2)[0]);
    }
}
