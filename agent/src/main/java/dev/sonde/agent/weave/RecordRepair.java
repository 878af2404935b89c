package dev.sonde.agent.weave;

import java.nio.ByteBuffer;
import org.objectweb.asm.ClassReader;

/**
 * Mends the class file that JDK 17 and 21 rebuild for a loaded record. They leave out the annotations of a component that
 * are invisible at run time, but still count them among its attributes, so neither ASM nor the JVM can read the file.
 */
final class RecordRepair {
    /** An attribute's name and length; and a component's name, descriptor and count of attributes. */
    private static final int HEAD_BYTES = 6;

    private final ClassReader reader;
    private final char[] buffer;

    private RecordRepair(byte[] file) {
        reader = new ClassReader(file);
        buffer = new char[reader.getMaxStringLength()];
    }

    /** Returns the given array itself if it needs no repair. */
    static byte[] of(Class<?> type, byte[] file) {
        return type.getSuperclass() == Record.class ? new RecordRepair(file).mend(file) : file;
    }

    private byte[] mend(byte[] file) {
        int attributes = ClassLayout.attributes(reader);
        int offset = attributes + 2;
        for (int left = reader.readUnsignedShort(attributes); left > 0; left--) {
            if (reader.readUTF8(offset, buffer).equals("Record")) {
                return recount(file, offset + HEAD_BYTES, ClassLayout.afterAttribute(reader, offset));
            }
            offset = ClassLayout.afterAttribute(reader, offset);
        }
        return file;
    }

    private byte[] recount(byte[] file, int start, int end) {
        byte[] mended = file.clone();
        boolean wrong = false;
        int offset = start + 2;
        for (int left = reader.readUnsignedShort(start); left > 0; left--) {
            int countOffset = offset + 4;
            int stated = reader.readUnsignedShort(countOffset);
            int found = 0;
            for (offset += HEAD_BYTES; found < stated && isAttribute(offset, end); found++) {
                offset = ClassLayout.afterAttribute(reader, offset);
            }
            ByteBuffer.wrap(mended).putShort(countOffset, (short) found);
            wrong |= found < stated;
        }
        return wrong && offset == end ? mended : file;
    }

    /** Where an attribute has the upper half of its length, a component has its descriptor's index, which is never 0. */
    private boolean isAttribute(int offset, int end) {
        return offset < end && reader.readUnsignedShort(offset + 2) == 0;
    }
}
