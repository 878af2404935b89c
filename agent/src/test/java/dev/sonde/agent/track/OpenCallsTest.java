package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Wire;
import java.lang.ref.WeakReference;
import java.util.List;
import org.junit.jupiter.api.Test;

class OpenCallsTest {
    private final Lanes lanes =
            new Lanes(new Losses(), new BudgetShares(HeapBudget.of(1 << 20)), Lanes.Counts.CALLS, null);
    private final Outcalls outcalls = new Outcalls(List.of(), new HandOverTracker(lanes), lanes, null, null, null);
    private final HeapBudget budget = HeapBudget.of(20_000);
    private final OpenCalls open = new OpenCalls(budget);

    private void begin(Object connection, int stream, String path) {
        open.add(connection, stream, outcalls.beginAwaited("GET", path));
    }

    @Test
    void streamsEndInAnyOrderAndTheRestWithTheirConnection() {
        begin(this, 1, "/a");
        begin(this, 3, "/b");
        begin(this, 5, "/c");
        open.end(this, 3);
        open.end(this, 3);
        assertThat(outcalls.drain()).extracting(Wire.Outcall::getText).containsExactly("GET /b");

        open.endAll(this);

        assertThat(outcalls.drain()).hasSize(2).allMatch(one -> one.getCalls() == 1 && one.getNanos() > 0);
        assertThat(open.isEmpty()).isTrue();
    }

    @Test
    void callsThatFindNoRoomAreCountedWithoutATime() {
        for (int stream = 0; stream < 1000; stream++) {
            begin(this, stream, "/a");
        }
        assertThat(budget.usedBytes()).isBetween(10_000L, 20_000L);
        open.endAll(this);

        Wire.Outcall sum = outcalls.drain().get(0);
        assertThat(sum.getCalls()).isEqualTo(1000);
        assertThat(sum.getNanos()).isZero();
    }

    @Test
    void aCallDoesNotKeepItsConnectionAliveAndIsCountedOnceThatHasGone() {
        Object connection = new Object();
        WeakReference<Object> watched = new WeakReference<>(connection);
        begin(connection, 0, "/a");
        connection = null;
        System.gc();
        assertThat(watched.get()).isNull();

        open.sweep();

        assertThat(outcalls.drain()).singleElement().matches(one -> one.getCalls() == 1 && one.getNanos() == 0);
        assertThat(open.isEmpty()).isTrue();
    }
}
