package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.PackedSpans;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SpanBufferTest {
    @Test
    void keepsOrderWithinItsBudgetAndGetsRoomBackWhenDrained() throws IOException {
        HeapBudget budget = HeapBudget.of(2000);
        SpanBuffer buffer = new SpanBuffer(budget);
        long kept = LongStream.range(0, 1000)
                .filter(i -> buffer.add(i, -10 * i, 7 - 10 * i, 1, 0))
                .count();
        assertThat(kept).isBetween(128L, 2000L / 5);

        Wire.Spans.Builder first = Wire.Spans.newBuilder();
        budget.release(buffer.drainTo(first));
        assertThat(buffer.add(Long.MAX_VALUE, 10, 17, 3, 99)).isTrue();
        Wire.Spans.Builder second = Wire.Spans.newBuilder();
        buffer.drainTo(second);

        Wire.Spans spans = PackedSpans.unpacked(first.build());
        assertThat(spans.getOwnersList())
                .isEqualTo(LongStream.range(0, kept).boxed().toList());
        assertThat(spans.getStartNanos(100)).isEqualTo(-1000);
        assertThat(spans.getDurationNanosList()).containsOnly(7L);
        Wire.Spans last = PackedSpans.unpacked(second.build());
        assertThat(List.of(
                        last.getOwners(0), last.getStartNanos(0), (long) last.getDepths(0), last.getVirtualThreads(0)))
                .containsExactly(Long.MAX_VALUE, 10L, 3L, 99L);
    }
}
