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
        int interfaces = reader.header + 6;
        int attributes = afterMembers(afterMembers(interfaces + 2 + 2 * reader.readUnsignedShort(interfaces)));
        int offset = attributes + 2;
        for (int left = reader.readUnsignedShort(attributes); left > 0; left--) {
            if (reader.readUTF8(offset, buffer).equals("Record")) {
                return recount(file, offset + HEAD_BYTES, afterAttribute(offset));
            }
            offset = afterAttribute(offset);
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
                offset = afterAttribute(offset);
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

    private int afterMembers(int start) {
        int offset = start + 2;
        for (int members = reader.readUnsignedShort(start); members > 0; members--) {
            int attributes = reader.readUnsignedShort(offset + 6);
            for (offset += 8; attributes > 0; attributes--) {
                offset = afterAttribute(offset);
            }
        }
        return offset;
    }

    private int afterAttribute(int offset) {
        return offset + HEAD_BYTES + reader.readInt(offset + 2);
    }
}
