package dev.sonde.agent.weave;

import java.util.BitSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** Finds the methods that may call {@code run()} by searching their bytes, which is far cheaper than parsing them. */
final class RunCallers {
    private static final int METHOD_REF = 10;
    private static final int INTERFACE_METHOD_REF = 11;

    private RunCallers() {}

    /** Their places in the class file. Other bytes may happen to look like such a call. */
    static BitSet in(ClassReader reader) {
        BitSet references = new BitSet();
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            int tag = offset > 0 ? reader.readByte(offset - 1) : 0;
            if (tag == METHOD_REF || tag == INTERFACE_METHOD_REF) {
                int nameAndType = reader.getItem(reader.readUnsignedShort(offset + 2));
                references.set(item, holds(reader, nameAndType, "run") && holds(reader, nameAndType + 2, "()V"));
            }
        }
        BitSet places = new BitSet();
        if (!references.isEmpty()) {
            int methods = ClassLayout.methods(reader);
            int start = methods + 2;
            for (int place = 0; place < reader.readUnsignedShort(methods); place++) {
                int end = ClassLayout.afterMember(reader, start);
                places.set(place, calls(reader, start, end, references));
                start = end;
            }
        }
        return places;
    }

    private static boolean calls(ClassReader reader, int start, int end, BitSet references) {
        for (int offset = start; offset < end - 2; offset++) {
            int opcode = reader.readByte(offset);
            if ((opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE)
                    && references.get(reader.readUnsignedShort(offset + 1))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the constant whose index is at the offset is this ASCII text. */
    private static boolean holds(ClassReader reader, int offset, String text) {
        int start = reader.getItem(reader.readUnsignedShort(offset));
        boolean same = reader.readUnsignedShort(start) == text.length();
        for (int i = 0; same && i < text.length(); i++) {
            same = reader.readByte(start + 2 + i) == text.charAt(i);
        }
        return same;
    }
}
