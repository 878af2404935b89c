package dev.sonde.agent.control;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.sonde.agent.sample.Chunks;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.io.OutputStream;

/** Writes replies. JFR chunks are copied from their files to the stream, and are never on the host's heap. */
final class Replies {
    private static final int BUFFER_BYTES = 4096;

    private Replies() {}

    /**
     * Writes one length-delimited reply. The chunks follow as a second value of its field {@code batch}, which protobuf's
     * readers merge into the first.
     */
    static void write(Wire.Reply reply, Chunks samples, Chunks flight, OutputStream out) throws IOException {
        int flightBytes = fieldBytes(Wire.Flight.CHUNKS_FIELD_NUMBER, flight.size());
        int batchBytes = fieldBytes(Wire.Batch.JFR_FIELD_NUMBER, samples.size())
                + fieldBytes(Wire.Batch.FLIGHT_FIELD_NUMBER, flightBytes);
        CodedOutputStream coded = CodedOutputStream.newInstance(out, BUFFER_BYTES);
        coded.writeUInt32NoTag(reply.getSerializedSize() + fieldBytes(Wire.Reply.BATCH_FIELD_NUMBER, batchBytes));
        reply.writeTo(coded);
        beginField(coded, Wire.Reply.BATCH_FIELD_NUMBER, batchBytes);
        beginField(coded, Wire.Batch.JFR_FIELD_NUMBER, samples.size());
        coded.flush();
        samples.writeTo(out);
        beginField(coded, Wire.Batch.FLIGHT_FIELD_NUMBER, flightBytes);
        beginField(coded, Wire.Flight.CHUNKS_FIELD_NUMBER, flight.size());
        coded.flush();
        flight.writeTo(out);
    }

    /** A field without content is left out. */
    private static int fieldBytes(int number, long contentBytes) {
        int content = Math.toIntExact(contentBytes);
        return content == 0
                ? 0
                : CodedOutputStream.computeTagSize(number)
                        + CodedOutputStream.computeUInt32SizeNoTag(content)
                        + content;
    }

    private static void beginField(CodedOutputStream coded, int number, long contentBytes) throws IOException {
        if (contentBytes > 0) {
            coded.writeTag(number, WireFormat.WIRETYPE_LENGTH_DELIMITED);
            coded.writeUInt32NoTag((int) contentBytes);
        }
    }
}
