package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StopwatchTest {
    private static final ThreadLocal<int[]> RUNNING = ThreadLocal.withInitial(() -> new int[1]);

    @Test
    void aStallAmongBriefCallsIsTimedInFull() throws InterruptedException {
        Stopwatch stopwatch = new Stopwatch(RUNNING, 1);
        for (int i = 0; i < 200_000; i++) {
            stopwatch.start().stop();
        }
        long before = stopwatch.totalNanos(System.nanoTime());

        Stopwatch stalled = stopwatch.start();
        assertThat(stopwatch.start()).as("a nested call").isNull();
        Thread.sleep(50);
        stalled.stop();

        assertThat(stopwatch.totalNanos(System.nanoTime()) - before).isGreaterThanOrEqualTo(50_000_000);
        assertThat(stopwatch.calls()).isEqualTo(200_001);
    }
}
