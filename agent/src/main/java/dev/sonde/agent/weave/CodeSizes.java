package dev.sonde.agent.weave;

import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassReader;

/** Reads the exact length of each method's code, which ASM's visitors do not report. */
final class CodeSizes {
    private CodeSizes() {}

    /** Bytes of code by name and descriptor, following the layout of JVMS 4.1. */
    static Map<String, Integer> of(ClassReader reader) {
        char[] buffer = new char[reader.getMaxStringLength()];
        Map<String, Integer> sizes = new HashMap<>();
        int at = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
        // Fields and methods have the same layout, and only methods have code.
        for (int table = 0; table < 2; table++) {
            int members = reader.readUnsignedShort(at);
            at += 2;
            for (int i = 0; i < members; i++) {
                String member = reader.readUTF8(at + 2, buffer).concat(reader.readUTF8(at + 4, buffer));
                int attributes = reader.readUnsignedShort(at + 6);
                at += 8;
                for (int j = 0; j < attributes; j++) {
                    if (reader.readUTF8(at, buffer).equals("Code")) {
                        sizes.put(member, reader.readInt(at + 10));
                    }
                    at += 6 + reader.readInt(at + 2);
                }
            }
        }
        return sizes;
    }
}
