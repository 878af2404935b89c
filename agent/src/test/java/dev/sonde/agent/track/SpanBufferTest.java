package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.wire.Wire;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SpanBufferTest {
    @Test
    void keepsOrderWithinItsBudgetAndGetsRoomBackWhenDrained() {
        SpanBuffer buffer = new SpanBuffer(new AtomicInteger(2));
        assertThat(LongStream.range(0, 200)
                        .filter(i -> buffer.add(i, 10, 17, 1, 0))
                        .count())
                .isEqualTo(128);
        Wire.Spans.Builder spans = Wire.Spans.newBuilder();
        buffer.drainTo(spans);
        assertThat(buffer.add(128, 10, 17, 1, 0)).isTrue();
        buffer.drainTo(spans);
        assertThat(spans.getOwnersList())
                .isEqualTo(LongStream.rangeClosed(0, 128).boxed().toList());
        assertThat(spans.getDurationNanosList()).containsOnly(7L);
    }
}
