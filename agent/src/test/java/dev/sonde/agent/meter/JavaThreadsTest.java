package dev.sonde.agent.meter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.wire.PackedBatch;
import dev.sonde.wire.Wire;
import dev.sonde.wire.meter.Ticker;
import java.util.List;
import org.junit.jupiter.api.Test;

class JavaThreadsTest {
    private final Object monitor = new Object();
    private boolean notified;

    private void await() {
        synchronized (monitor) {
            try {
                while (!notified) {
                    monitor.wait();
                }
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @Test
    void aNotifiedThreadsWaitForTheMonitorShowsBeforeItRunsAgain() throws Exception {
        Thread waiter = new Thread(this::await, "waiter");
        waiter.start();
        while (waiter.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
        Wire.Batch.Builder batch = Wire.Batch.newBuilder();
        try (Ticker ticker = new Ticker(List.of("vm.monitor.wait"), 1, 1 << 20, Integer.MAX_VALUE)) {
            ticker.add(new JavaThreads(new JavaThreadTable()));
            Thread.sleep(20);
            ticker.startAfresh();
            synchronized (monitor) {
                notified = true;
                monitor.notifyAll();
                Thread.sleep(50);
                ticker.drainTo(batch, true);
            }
        }
        waiter.join();

        assertThat(PackedBatch.unpacked(batch.build()).getTracksList())
                .filteredOn(track -> track.getPart().equals("waiter"))
                .singleElement()
                .matches(track -> track.getValues(0) >= 49e6);
    }
}
