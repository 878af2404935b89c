package dev.sonde.agent.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.sonde.wire.PackedSpans;
import dev.sonde.wire.SpanJoin;
import dev.sonde.wire.Wire;
import org.junit.jupiter.api.Test;

class SpanCursorTest {
    @Test
    void findsOwnersInAnyOrderOfTime() {
        byte[] bytes = new byte[2 * PackedSpans.MAX_SPAN_BYTES];
        int end = PackedSpans.write(bytes, 0, 7, 100, 10, 0, 0);
        end = PackedSpans.write(bytes, end, 1, 90, 10, 0, 0);
        SpanJoin.Spans<Long> owners = SpanCursor.owners(Wire.Batch.newBuilder()
                .addSpans(Wire.Spans.newBuilder().setThread(1).addPacked(ByteString.copyFrom(bytes, 0, end)))
                .build());

        assertThat(owners.at(1, 150)).isNull();
        assertThat(owners.at(1, 210)).isEqualTo(8);
        assertThat(owners.at(1, 211)).isNull();
        assertThat(owners.at(1, 100)).isEqualTo(7);
        assertThat(owners.at(2, 100)).isNull();
    }
}
