package dev.sonde.profile.format;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** A small protobuf message, whose fields are looked up by number. */
final class Message {
    private final byte[] bytes;

    Message(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The field's last value, or 0. */
    long number(int field) throws IOException {
        long[] all = numbers(field);
        return all.length == 0 ? 0 : all[all.length - 1];
    }

    /** A repeated field, packed or not. */
    long[] numbers(int field) throws IOException {
        LongStream.Builder numbers = LongStream.builder();
        CodedInputStream in = CodedInputStream.newInstance(bytes);
        for (int type = seek(in, field); type >= 0; type = seek(in, field)) {
            if (type == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
                int outer = in.pushLimit(in.readRawVarint32());
                while (!in.isAtEnd()) {
                    numbers.add(in.readInt64());
                }
                in.popLimit(outer);
            } else {
                numbers.add(in.readInt64());
            }
        }
        return numbers.build().toArray();
    }

    List<Message> messages(int field) throws IOException {
        List<Message> messages = new ArrayList<>();
        CodedInputStream in = CodedInputStream.newInstance(bytes);
        while (seek(in, field) >= 0) {
            messages.add(new Message(in.readByteArray()));
        }
        return messages;
    }

    /** Moves to the field's next value and returns its wire type, or -1 at the end. */
    private static int seek(CodedInputStream in, int field) throws IOException {
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            if (WireFormat.getTagFieldNumber(tag) == field) {
                return WireFormat.getTagWireType(tag);
            }
            skip(in, tag);
        }
        return -1;
    }

    /** Refuses groups, which pprof does not use, and which could nest without end. */
    static void skip(CodedInputStream in, int tag) throws IOException {
        if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_START_GROUP || !in.skipField(tag)) {
            throw new InvalidProtocolBufferException("a field has an unknown type");
        }
    }
}
