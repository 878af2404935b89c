package dev.sonde.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.wire.SpanJoin.ClockReading;
import org.junit.jupiter.api.Test;

class SpanJoinTest {
    private static final ClockReading START = new ClockReading(1000, 50);

    private static SpanJoin.Spans<String> span(String name, long from, long until) {
        return (thread, nanos) -> thread == 1 && from <= nanos && nanos <= until ? name : null;
    }

    @Test
    void aSampleFindsItsSpanOneBatchLateButNotTwo() {
        SpanJoin<String> join = new SpanJoin<>(1, false, START);
        join.nextBatch(span("first", 0, 10), START);
        join.dropEarlier();
        join.nextBatch(span("second", 10, 20), START);

        assertThat(join.spanAt(1, 5)).isEqualTo("first");
        assertThat(join.spanAt(1, 10)).isEqualTo("second");
        assertThat(join.spanAt(2, 5)).isNull();

        join.nextBatch(span("third", 20, 30), START);
        assertThat(join.spanAt(1, 5)).isNull();
    }

    @Test
    void onlyFlightRecordersTicksAreConverted() {
        SpanJoin<String> flightRecorder = new SpanJoin<>(1, true, START);
        flightRecorder.nextBatch(span("", 0, 0), new ClockReading(3000, 150));

        assertThat(flightRecorder.timeNanos(100)).isEqualTo(2000);
        assertThat(new SpanJoin<>(1, false, START).timeNanos(100)).isEqualTo(100);
    }
}
