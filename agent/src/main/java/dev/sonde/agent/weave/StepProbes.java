package dev.sonde.agent.weave;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * Puts a fleet's probe at the start of each method of a class. Jumps are relative, so the code is copied as bytes and only
 * the tables that hold offsets are mended (JVMS 4.7). Parsing it would have a host that is starting compile most of ASM.
 */
final class StepProbes {
    private static final int UTF8 = 1;
    private static final int INTEGER = 3;
    private static final int CLASS = 7;
    private static final int METHOD_REF = 10;
    private static final int NAME_AND_TYPE = 12;
    private static final int CONSTANT_COUNT_OFFSET = 8;
    private static final int LDC_W = 19;

    /** The most constants of a class, and the most bytes of a method's code. */
    private static final int LIMIT = 0xFFFF;

    private static final int PROBE_BYTES = 6;

    /** A switch is padded to a multiple of four bytes from the method's start. */
    private static final int ALIGNED_PROBE_BYTES = 8;

    /** The first type of each kind of stack map frame. */
    private static final int ONE_ITEM = 64;

    private static final int ONE_ITEM_EXTENDED = 247;
    private static final int SAME_EXTENDED = 251;
    private static final int FULL = 255;

    /** The types in a frame that two more bytes follow. */
    private static final int OBJECT = 7;

    private static final int UNINITIALIZED = 8;

    private final byte[] file;
    private final ClassReader reader;
    private final char[] chars;
    private final Bytes constants = new Bytes();
    private final Bytes methods = new Bytes();
    private final int step;
    private int constantCount;

    private StepProbes(byte[] file) throws IOException {
        this.file = file;
        reader = new ClassReader(file);
        chars = new char[reader.getMaxStringLength()];
        constantCount = reader.getItemCount();
        int owner = constant(CLASS, text(Bytecode.PROBES));
        step = constant(METHOD_REF, owner << 16 | constant(NAME_AND_TYPE, text("step") << 16 | text("(I)V")));
    }

    /** Returns null if no method got a probe. Those that are too long are put in {@code leftAlone}, with the reason. */
    static byte @Nullable [] addTo(byte[] file, Slicing slicing, Map<String, String> leftAlone) throws IOException {
        return new StepProbes(file).weave(slicing, leftAlone);
    }

    private byte @Nullable [] weave(Slicing slicing, Map<String, String> leftAlone) throws IOException {
        String className = reader.getClassName().replace('/', '.');
        int table = ClassLayout.methods(reader);
        int copied = reader.header;
        int method = table + 2;
        for (int left = reader.readUnsignedShort(table); left > 0; left--) {
            int code = ClassLayout.attribute(reader, method + 6, "Code", chars);
            // A bridge method would count its target's calls a second time under the same name.
            if (code > 0 && (reader.readUnsignedShort(method) & Opcodes.ACC_BRIDGE) == 0) {
                String name = reader.readUTF8(method + 2, chars);
                String descriptor = reader.readUTF8(method + 4, chars);
                int length = reader.readInt(code + 10);
                int shift = mayHaveSwitch(code + 14, length) ? ALIGNED_PROBE_BYTES : PROBE_BYTES;
                int limit = length <= ClassWeave.HUGE_METHOD_BYTES ? ClassWeave.HUGE_METHOD_BYTES : LIMIT;
                if (length + shift > limit) {
                    leftAlone.put(
                            name.concat(descriptor),
                            limit == LIMIT ? ClassWeave.TOO_LONG : ClassWeave.TOO_LONG_TO_COMPILE);
                } else {
                    int number = slicing.number(className, name, descriptor);
                    if (number >= 0) {
                        methods.write(file, copied, code - copied);
                        writeCode(code, shift, constant(INTEGER, number));
                        copied = ClassLayout.afterAttribute(reader, code);
                    }
                }
            }
            method = ClassLayout.afterMember(reader, method);
        }
        if (methods.size() == 0) {
            return null;
        }
        Bytes woven = new Bytes();
        woven.write(file, 0, CONSTANT_COUNT_OFFSET);
        woven.putShort(constantCount);
        woven.write(file, CONSTANT_COUNT_OFFSET + 2, reader.header - CONSTANT_COUNT_OFFSET - 2);
        constants.writeTo(woven);
        methods.writeTo(woven);
        woven.write(file, copied, file.length - copied);
        return woven.toByteArray();
    }

    private int text(String text) throws IOException {
        constants.write(UTF8);
        new DataOutputStream(constants).writeUTF(text);
        return nextConstant();
    }

    private int constant(int tag, int content) {
        constants.write(tag);
        if (tag != CLASS) {
            constants.putShort(content >>> 16);
        }
        constants.putShort(content);
        return nextConstant();
    }

    private int nextConstant() {
        if (constantCount == LIMIT) {
            throw new IllegalStateException("it has no room for more constants");
        }
        return constantCount++;
    }

    /** An operand may happen to look like one. */
    private boolean mayHaveSwitch(int start, int length) {
        for (int at = start; at < start + length; at++) {
            if (file[at] == (byte) Opcodes.TABLESWITCH || file[at] == (byte) Opcodes.LOOKUPSWITCH) {
                return true;
            }
        }
        return false;
    }

    private void writeCode(int code, int shift, int number) {
        int start = beginAttribute(code);
        int length = reader.readInt(code + 10);
        methods.putShort(Math.max(1, reader.readUnsignedShort(code + 6)));
        methods.write(file, code + 8, 4);
        methods.putShort(length + shift);
        methods.write(LDC_W);
        methods.putShort(number);
        methods.write(Opcodes.INVOKESTATIC);
        methods.putShort(step);
        for (int i = PROBE_BYTES; i < shift; i++) {
            methods.write(Opcodes.NOP);
        }
        int handlers = code + 14 + length;
        int handlerCount = reader.readUnsignedShort(handlers);
        int moved = methods.size() - (code + 14);
        methods.write(file, code + 14, length + 4 + 8 * handlerCount);
        for (int i = 0; i < handlerCount; i++) {
            for (int field = 0; field < 3; field++) {
                methods.add(moved + handlers + 2 + 8 * i + 2 * field, shift);
            }
        }
        int table = handlers + 2 + 8 * handlerCount;
        int attribute = table + 2;
        for (int left = reader.readUnsignedShort(table); left > 0; left--) {
            switch (reader.readUTF8(attribute, chars)) {
                case "StackMapTable" -> writeFrames(attribute, shift);
                case "LineNumberTable" -> writeRows(attribute, 4, shift);
                case "LocalVariableTable", "LocalVariableTypeTable" -> writeRows(attribute, 10, shift);
                // The JVM reads no other, and its offsets would be wrong.
                default -> methods.add(moved + table, -1);
            }
            attribute = ClassLayout.afterAttribute(reader, attribute);
        }
        methods.endAttribute(start);
    }

    private int beginAttribute(int attribute) {
        methods.write(file, attribute, 6);
        return methods.size();
    }

    /** A row begins with an offset. The first line and the parameters stay at 0, and so cover the probe. */
    private void writeRows(int attribute, int rowBytes, int shift) {
        int end = ClassLayout.afterAttribute(reader, attribute);
        int moved = methods.size() - attribute;
        methods.write(file, attribute, end - attribute);
        for (int row = attribute + 8; row < end; row += rowBytes) {
            if (reader.readUnsignedShort(row) > 0) {
                methods.add(moved + row, shift);
            } else if (rowBytes > 4) {
                methods.add(moved + row + 2, shift);
            }
        }
    }

    /** Only the first frame counts from the method's start, but any may name the instruction that made an object. */
    private void writeFrames(int attribute, int shift) {
        int start = beginAttribute(attribute);
        int count = reader.readUnsignedShort(attribute + 6);
        methods.putShort(count);
        int at = attribute + 8;
        for (int i = 0; i < count; i++) {
            int type = reader.readByte(at++);
            int delta = type % ONE_ITEM;
            if (type < ONE_ITEM_EXTENDED) {
                type = type < ONE_ITEM ? SAME_EXTENDED : ONE_ITEM_EXTENDED;
            } else {
                delta = reader.readUnsignedShort(at);
                at += 2;
            }
            methods.write(type);
            methods.putShort(i == 0 ? delta + shift : delta);
            if (type == FULL) {
                for (int list = 0; list < 2; list++) {
                    methods.write(file, at, 2);
                    at = writeTypes(at + 2, reader.readUnsignedShort(at), shift);
                }
            } else {
                at = writeTypes(at, type == ONE_ITEM_EXTENDED ? 1 : type - SAME_EXTENDED, shift);
            }
        }
        methods.endAttribute(start);
    }

    private int writeTypes(int start, int count, int shift) {
        int at = start;
        for (int i = 0; i < count; i++) {
            int tag = file[at++];
            methods.write(tag);
            if (tag == OBJECT || tag == UNINITIALIZED) {
                methods.putShort(reader.readUnsignedShort(at) + (tag == OBJECT ? 0 : shift));
                at += 2;
            }
        }
        return at;
    }

    private static final class Bytes extends ByteArrayOutputStream {
        void putShort(int value) {
            write(value >>> 8);
            write(value);
        }

        /** Adds to a number of two bytes. */
        void add(int offset, int amount) {
            set(offset, ((buf[offset] & 0xFF) << 8 | (buf[offset + 1] & 0xFF)) + amount);
        }

        /** Sets the length of the attribute whose content began there. */
        void endAttribute(int start) {
            set(start - 4, (count - start) >>> 16);
            set(start - 2, count - start);
        }

        private void set(int offset, int value) {
            buf[offset] = (byte) (value >>> 8);
            buf[offset + 1] = (byte) value;
        }
    }
}
