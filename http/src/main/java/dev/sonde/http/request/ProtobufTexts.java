package dev.sonde.http.request;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Edits the strings and bytes in protobuf messages without their schema, and mends the lengths around them. */
final class ProtobufTexts {
    /** Before each message of gRPC stand a byte that says whether it is compressed, and four for its length. */
    private static final int PREFIX_BYTES = 5;

    /** Protobuf's own parsers stop here. */
    private static final int MAX_DEPTH = 100;

    /** A length-delimited value, whose length is written from {@code lengthAt} to {@code start}. */
    private record Value(int lengthAt, int start, int end) {}

    private final UnaryOperator<Body> edit;

    private ProtobufTexts(UnaryOperator<Body> edit) {
        this.edit = edit;
    }

    /** What is neither a message nor a run of uncompressed gRPC messages is edited as one text. */
    static Body edit(Body body, UnaryOperator<Body> edit) {
        ProtobufTexts texts = new ProtobufTexts(edit);
        return grpcMessages(body)
                .map(messages -> texts.editEach(body, messages, ProtobufTexts::fourBytes, 0))
                .orElseGet(() -> texts.editValue(body, 0));
    }

    private Body editValue(Body value, int depth) {
        Optional<List<Value>> fields = depth < MAX_DEPTH ? delimitedFields(value) : Optional.empty();
        return fields.isPresent() ? editEach(value, fields.get(), ProtobufTexts::varint, depth) : edit.apply(value);
    }

    private Body editEach(Body whole, List<Value> values, IntFunction<String> length, int depth) {
        StringBuilder edited = new StringBuilder();
        int copied = 0;
        for (Value value : values) {
            Body before = new Body(whole.octets().substring(value.start, value.end));
            Body after = editValue(before, depth + 1);
            if (!after.equals(before)) {
                edited.append(whole.octets(), copied, value.lengthAt)
                        .append(length.apply(after.size()))
                        .append(after.octets());
                copied = value.end;
            }
        }
        return new Body(edited.append(whole.octets(), copied, whole.size()).toString());
    }

    private static Optional<List<Value>> grpcMessages(Body body) {
        List<Value> messages = new ArrayList<>();
        for (ByteBuffer rest = ByteBuffer.wrap(body.bytes()); rest.hasRemaining(); ) {
            int length = rest.remaining() >= PREFIX_BYTES && rest.get() == 0 ? rest.getInt() : -1;
            if (length < 0 || length > rest.remaining()) {
                return Optional.empty();
            }
            int start = rest.position();
            messages.add(new Value(start - Integer.BYTES, start, start + length));
            rest.position(start + length);
        }
        return Optional.of(messages);
    }

    /**
     * Nothing if the bytes are no message. Many a text parses as one by chance, so bytes without a control character count
     * as a message only if all their fields are length-delimited.
     */
    private static Optional<List<Value>> delimitedFields(Body message) {
        boolean printable = message.octets().chars().allMatch(octet -> octet >= ' ');
        List<Value> fields = new ArrayList<>();
        CodedInputStream in = CodedInputStream.newInstance(message.bytes());
        try {
            for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
                if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
                    int lengthAt = in.getTotalBytesRead();
                    int length = in.readRawVarint32();
                    int start = in.getTotalBytesRead();
                    in.skipRawBytes(length);
                    fields.add(new Value(lengthAt, start, start + length));
                } else if (printable
                        || WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_START_GROUP
                        || !in.skipField(tag)) {
                    return Optional.empty();
                }
            }
            return Optional.of(fields);
        } catch (IOException noMessage) {
            return Optional.empty();
        }
    }

    private static String fourBytes(int length) {
        return Body.of(ByteBuffer.allocate(Integer.BYTES).putInt(length).array())
                .octets();
    }

    private static String varint(int length) {
        return length < 0x80
                ? Character.toString(length)
                : Character.toString(0x80 | (length & 0x7f)) + varint(length >>> 7);
    }
}
