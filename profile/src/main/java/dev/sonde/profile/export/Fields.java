package dev.sonde.profile.export;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** Writes protobuf messages field by field, so that a large one need not be built in memory first. */
interface Fields {
    void writeTo(CodedOutputStream out) throws IOException;

    /** Writes a nested message or a packed array. */
    static void nest(CodedOutputStream out, int field, Fields content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream inner = CodedOutputStream.newInstance(bytes, 64);
        content.writeTo(inner);
        inner.flush();
        out.writeByteArray(field, bytes.toByteArray());
    }
}
