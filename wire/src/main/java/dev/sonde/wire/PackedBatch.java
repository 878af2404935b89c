package dev.sonde.wire;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** Unpacks the parts of a batch that the agent packs to spare its host's heap. */
public final class PackedBatch {
    private PackedBatch() {}

    public static Wire.Batch unpacked(Wire.Batch batch) throws IOException {
        Wire.Batch.Builder whole = batch.toBuilder().clearPacked();
        for (ByteString packed : batch.getPackedList()) {
            try (InputStream in = new GZIPInputStream(packed.newInput())) {
                whole.mergeFrom(in);
            }
        }
        for (int i = 0; i < whole.getSpansCount(); i++) {
            whole.setSpans(i, PackedSpans.unpacked(whole.getSpans(i)));
        }
        for (int i = 0; i < whole.getResumptionsCount(); i++) {
            whole.setResumptions(i, PackedSpans.unpacked(whole.getResumptions(i)));
        }
        for (int i = 0; i < whole.getExecutionsCount(); i++) {
            Wire.Execution execution = whole.getExecutions(i);
            whole.setExecutions(i, execution.toBuilder().clearPackedCounts().mergeFrom(execution.getPackedCounts()));
        }
        return whole.build();
    }
}
