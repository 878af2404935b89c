package dev.sonde.mine.code;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.util.Printer;

/** An instruction's static attributes: its kind first, and then what it works on. */
final class InstructionAttributes implements Opcodes {
    private static final Pattern BOXING = Pattern.compile(
            "java\\.lang\\.(Boolean|Byte|Character|Short|Integer|Long|Float|Double)\\.(valueOf\\([ZBCSIJFD]\\).*|[a-z]+Value\\(\\).)");
    private static final List<String> PRIMITIVES =
            List.of("boolean", "char", "float", "double", "byte", "short", "int", "long");

    /** By the first opcode of each kind, which runs up to the next (JVMS 7). */
    private static final NavigableMap<Integer, String> KINDS = new TreeMap<>(Map.ofEntries(
            Map.entry(NOP, "stack"),
            Map.entry(ACONST_NULL, "constant"),
            Map.entry(ILOAD, "load"),
            Map.entry(IALOAD, "array-read"),
            Map.entry(ISTORE, "store"),
            Map.entry(IASTORE, "array-write"),
            Map.entry(POP, "stack"),
            Map.entry(IADD, "arithmetic"),
            Map.entry(I2L, "convert"),
            Map.entry(LCMP, "compare"),
            Map.entry(IFEQ, "branch"),
            Map.entry(GOTO, "goto"),
            Map.entry(TABLESWITCH, "switch"),
            Map.entry(IRETURN, "return"),
            Map.entry(GETSTATIC, "field-read"),
            Map.entry(PUTSTATIC, "field-write"),
            Map.entry(GETFIELD, "field-read"),
            Map.entry(PUTFIELD, "field-write"),
            Map.entry(INVOKEVIRTUAL, "call"),
            Map.entry(NEW, "new"),
            Map.entry(NEWARRAY, "new-array"),
            Map.entry(ARRAYLENGTH, "array-length"),
            Map.entry(ATHROW, "throw"),
            Map.entry(CHECKCAST, "cast"),
            Map.entry(INSTANCEOF, "instanceof"),
            Map.entry(MONITORENTER, "monitor"),
            Map.entry(MULTIANEWARRAY, "new-array"),
            Map.entry(IFNULL, "branch")));

    private InstructionAttributes() {}

    static List<String> of(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        List<String> attributes = new ArrayList<>(
                List.of(Objects.requireNonNull(KINDS.floorEntry(opcode)).getValue()));
        if (instruction instanceof MethodInsnNode call) {
            String callee = type(call.owner) + "." + call.name;
            attributes.add("callee:" + callee);
            addIf(opcode == INVOKEINTERFACE, "interface-call", attributes);
            addIf(BOXING.matcher(callee + call.desc).matches(), "boxing", attributes);
            addIf(isBuilder(call.owner) || callee.equals("java.lang.String.concat"), "string-building", attributes);
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            attributes.add("callee:" + type(dynamic.bsm.getOwner()) + "." + dynamic.bsm.getName());
            addIf(dynamic.bsm.getOwner().endsWith("/StringConcatFactory"), "string-building", attributes);
            addIf(dynamic.bsm.getOwner().endsWith("/LambdaMetafactory"), "lambda", attributes);
        } else if (instruction instanceof FieldInsnNode field) {
            attributes.add("field:" + type(field.owner) + "." + field.name);
        } else if (instruction instanceof TypeInsnNode typed) {
            attributes.add("type:" + type(typed.desc) + (opcode == ANEWARRAY ? "[]" : ""));
            addIf(opcode == NEW && isBuilder(typed.desc), "string-building", attributes);
        } else if (instruction instanceof MultiANewArrayInsnNode array) {
            attributes.add("type:" + type(array.desc));
        } else if (instruction instanceof IntInsnNode array && opcode == NEWARRAY) {
            attributes.add("type:" + PRIMITIVES.get(array.operand - T_BOOLEAN) + "[]");
        } else if (opcode >= IADD && opcode <= DCMPG) {
            attributes.add("op:" + mnemonic(instruction));
        }
        return attributes;
    }

    /** As javap writes it, less the numbers of the constant pool. */
    static String text(AbstractInsnNode instruction, List<String> attributes) {
        String operand = instruction instanceof VarInsnNode variable
                ? " " + variable.var
                : attributes.size() > 1 && !attributes.get(1).startsWith("op:")
                        ? " " + attributes.get(1).substring(attributes.get(1).indexOf(':') + 1)
                        : "";
        return mnemonic(instruction) + operand;
    }

    private static String mnemonic(AbstractInsnNode instruction) {
        return Printer.OPCODES[instruction.getOpcode()].toLowerCase(Locale.ROOT);
    }

    private static String type(String internalName) {
        return Type.getObjectType(internalName).getClassName();
    }

    private static boolean isBuilder(String type) {
        return type.equals("java/lang/StringBuilder") || type.equals("java/lang/StringBuffer");
    }

    private static void addIf(boolean condition, String attribute, List<String> attributes) {
        if (condition) {
            attributes.add(attribute);
        }
    }
}
