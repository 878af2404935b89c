package dev.sonde.agent.weave;

import org.objectweb.asm.ClassReader;

/** Offsets in a class file (JVMS 4.1), which ASM does not tell. A table's is that of its count, in two bytes. */
final class ClassLayout {
    private ClassLayout() {}

    static int methods(ClassReader reader) {
        int interfaces = reader.header + 6;
        return afterMembers(reader, interfaces + 2 + 2 * reader.readUnsignedShort(interfaces));
    }

    static int attributes(ClassReader reader) {
        return afterMembers(reader, methods(reader));
    }

    private static int afterMembers(ClassReader reader, int table) {
        int offset = table + 2;
        for (int left = reader.readUnsignedShort(table); left > 0; left--) {
            offset = afterMember(reader, offset);
        }
        return offset;
    }

    /** Of a field or a method. */
    static int afterMember(ClassReader reader, int member) {
        int offset = member + 8;
        for (int left = reader.readUnsignedShort(member + 6); left > 0; left--) {
            offset = afterAttribute(reader, offset);
        }
        return offset;
    }

    /** The attribute of that name in a table, or -1. */
    static int attribute(ClassReader reader, int table, String name, char[] buffer) {
        int offset = table + 2;
        for (int left = reader.readUnsignedShort(table); left > 0; left--) {
            if (name.equals(reader.readUTF8(offset, buffer))) {
                return offset;
            }
            offset = afterAttribute(reader, offset);
        }
        return -1;
    }

    static int afterAttribute(ClassReader reader, int attribute) {
        return attribute + 6 + reader.readInt(attribute + 2);
    }
}
