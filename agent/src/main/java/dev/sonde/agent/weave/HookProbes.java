package dev.sonde.agent.weave;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import dev.sonde.agent.hook.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Puts a hook into a method. No hook surrounds a constructor, so no handler ever covers a {@code super} call. */
final class HookProbes {
    static final String OBJECT = "java/lang/Object";

    private static final String WORKER = "java/util/concurrent/ThreadPoolExecutor$Worker";

    private final MethodNode method;
    private final HookPoint point;

    /** The variables that hold copies of parameters, by the parameter's index. */
    private final Map<Integer, Integer> copies = new HashMap<>();

    private HookProbes(MethodNode method, HookPoint point) {
        this.method = method;
        this.point = point;
    }

    static void add(MethodNode method, HookPoint point, boolean withFrames) {
        HookProbes probes = new HookProbes(method, point);
        switch (point.when()) {
            case ENTRY -> method.instructions.insert(probes.notice());
            case AROUND -> surround(method, Bytecode.addLocal(method, OBJECT), probes.enter(), withFrames);
            case RETURN -> {
                probes.copy(point.subject());
                probes.copy(point.detail());
                returnsOf(method).forEach(end -> method.instructions.insertBefore(end, probes.notice()));
            }
            case TOKEN -> {
                for (AbstractInsnNode end : returnsOf(method)) {
                    method.instructions.insertBefore(end, new InsnNode(Opcodes.POP));
                    method.instructions.insertBefore(end, probes.enter());
                }
            }
        }
    }

    /** By its end the method may have put something else into a parameter's variable. */
    private void copy(Operand operand) {
        if (operand.kind() == Operand.Kind.PARAMETER) {
            int copy = Bytecode.addLocal(method, OBJECT);
            method.instructions.insert(new VarInsnNode(Opcodes.ASTORE, copy));
            method.instructions.insert(new VarInsnNode(Opcodes.ALOAD, variableOf(operand.index())));
            copies.put(operand.index(), copy);
        }
    }

    private int variableOf(int parameter) {
        int variable = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
        Type[] types = Type.getArgumentTypes(method.desc);
        for (int i = 0; i < parameter; i++) {
            variable += types[i].getSize();
        }
        return copies.getOrDefault(parameter, variable);
    }

    private InsnList notice() {
        InsnList code = enter();
        code.add(new InsnNode(Opcodes.POP));
        return code;
    }

    private InsnList enter() {
        InsnList operands = new InsnList();
        load(point.detail(), Opcodes.ALOAD, operands);
        InsnList code = new InsnList();
        load(point.subject(), Opcodes.ALOAD, code);
        if (point.hook() == Hook.EXECUTE) {
            code.add(operands);
            code.add(Bytecode.probe("execute", "(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;"));
        } else {
            load(point.number(), Opcodes.ILOAD, operands);
            code.add(enter(point.hook(), operands));
        }
        return code;
    }

    /** Takes the subject from the stack, and leaves the hook's token there. The operands are the detail and the number. */
    @SuppressWarnings("EnumOrdinal") // The ordinal never leaves this JVM.
    static InsnList enter(Hook hook, InsnList operands) {
        InsnList code = new InsnList();
        code.add(Bytecode.push(hook.ordinal()));
        code.add(new InsnNode(Opcodes.SWAP));
        code.add(operands);
        code.add(Bytecode.probe("enter", "(ILjava/lang/Object;Ljava/lang/Object;I)Ljava/lang/Object;"));
        return code;
    }

    private void load(Operand operand, int opcode, InsnList code) {
        switch (operand.kind()) {
            case NONE -> code.add(new InsnNode(opcode == Opcodes.ILOAD ? Opcodes.ICONST_0 : Opcodes.ACONST_NULL));
            case THIS -> code.add(new VarInsnNode(Opcodes.ALOAD, 0));
            case PARAMETER -> code.add(new VarInsnNode(opcode, variableOf(operand.index())));
            case RESULT -> code.add(new InsnNode(Opcodes.DUP));
            case TEXT -> code.add(new LdcInsnNode(operand.text()));
            case NUMBER -> code.add(Bytecode.push(operand.index()));
            case BITS -> {
                Type type = Type.getArgumentTypes(method.desc)[operand.index()];
                code.add(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), variableOf(operand.index())));
                if (type.getOpcode(Opcodes.ILOAD) != Opcodes.ILOAD) {
                    String box = type.getSort() == Type.LONG
                            ? "java/lang/Long"
                            : type.getSort() == Type.FLOAT ? "java/lang/Float" : "java/lang/Double";
                    code.add(new MethodInsnNode(
                            Opcodes.INVOKESTATIC, box, "hashCode", Type.getMethodDescriptor(Type.INT_TYPE, type)));
                }
            }
            case FIRST_TASK -> {
                code.add(new VarInsnNode(Opcodes.ALOAD, variableOf(operand.index())));
                code.add(new FieldInsnNode(Opcodes.GETFIELD, WORKER, "firstTask", "Ljava/lang/Runnable;"));
            }
            case NUMBER_AND_FLAG -> {
                code.add(new VarInsnNode(Opcodes.ILOAD, variableOf(operand.index())));
                code.add(new InsnNode(Opcodes.ICONST_1));
                code.add(new InsnNode(Opcodes.ISHL));
                code.add(new VarInsnNode(Opcodes.ILOAD, variableOf(operand.flagIndex())));
                code.add(new InsnNode(Opcodes.IOR));
            }
        }
    }

    /** Stores what {@code entry} leaves on the stack in the token's variable, and passes that on however the method ends. */
    static void surround(MethodNode method, int token, InsnList entry, boolean withFrames) {
        returnsOf(method).forEach(end -> method.instructions.insertBefore(end, leave(token)));
        LabelNode start = new LabelNode();
        entry.add(new VarInsnNode(Opcodes.ASTORE, token));
        entry.add(start);
        method.instructions.insert(entry);
        LabelNode handler = new LabelNode();
        method.instructions.add(handler);
        if (withFrames) {
            Object[] locals = Bytecode.with(List.of(), token, OBJECT).toArray();
            method.instructions.add(
                    new FrameNode(Opcodes.F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"}));
        }
        method.instructions.add(leave(token));
        method.instructions.add(new InsnNode(Opcodes.ATHROW));
        // Last in the table, so that the method's own handlers keep their turn.
        method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    }

    static InsnList leave(int token) {
        InsnList code = new InsnList();
        code.add(new VarInsnNode(Opcodes.ALOAD, token));
        code.add(Bytecode.probe("leave", "(Ljava/lang/Object;)V"));
        return code;
    }

    private static List<AbstractInsnNode> returnsOf(MethodNode method) {
        List<AbstractInsnNode> returns = new ArrayList<>();
        for (AbstractInsnNode node : method.instructions) {
            if (node.getOpcode() >= Opcodes.IRETURN && node.getOpcode() <= Opcodes.RETURN) {
                returns.add(node);
            }
        }
        return returns;
    }
}
