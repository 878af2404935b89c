package dev.sonde.agent.weave;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import dev.sonde.agent.hook.Operand;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Puts a hook around each call of a method {@code run()}. That is how a task is followed through an executor that Sonde
 * has never heard of, and how each task in a queue keeps its own request. The hook cannot be in the task's own method,
 * since most tasks are lambdas, whose classes no agent may change.
 */
final class RunCalls {
    /** Stands for all such calls in a class. It matches no method. */
    static final HookPoint POINT = HookPoint.around("", HookPoint.ANY, Hook.CALL, Operand.NONE);

    private RunCalls() {}

    static boolean isAmong(List<HookPoint> points) {
        for (HookPoint point : points) {
            if (point.hook() == Hook.CALL && point.method().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    static void add(MethodNode method, boolean withFrames) {
        List<AbstractInsnNode> calls = new ArrayList<>();
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof MethodInsnNode call
                    && (call.getOpcode() == Opcodes.INVOKEINTERFACE || call.getOpcode() == Opcodes.INVOKEVIRTUAL)
                    && call.name.equals("run")
                    && call.desc.equals("()V")) {
                calls.add(call);
            }
        }
        if (calls.isEmpty() || method.name.startsWith("<")) {
            return;
        }
        int token = Bytecode.addLocal(method, HookProbes.OBJECT);
        for (AbstractInsnNode call : calls) {
            InsnList operands = new InsnList();
            operands.add(new InsnNode(Opcodes.ACONST_NULL));
            operands.add(new InsnNode(Opcodes.ICONST_0));
            InsnList before = new InsnList();
            before.add(new InsnNode(Opcodes.DUP));
            before.add(HookProbes.enter(Hook.CALL, operands));
            before.add(new VarInsnNode(Opcodes.ASTORE, token));
            method.instructions.insertBefore(call, before);
            method.instructions.insert(call, HookProbes.leave(token));
        }
        leaveInHandlers(method, token);
        InsnList entry = new InsnList();
        entry.add(new InsnNode(Opcodes.ACONST_NULL));
        HookProbes.surround(method, token, entry, withFrames);
    }

    /**
     * A task that throws ends where the runner catches that; leaving twice does no harm. A handler without a type throws
     * again, and gets no call, since it may be one that releases a monitor, which the compilers recognise by its shape.
     */
    private static void leaveInHandlers(MethodNode method, int token) {
        Set<LabelNode> done = new HashSet<>();
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            AbstractInsnNode first = block.handler;
            while (first.getOpcode() < 0) {
                first = first.getNext();
            }
            boolean takesException = first.getOpcode() == Opcodes.ASTORE || first.getOpcode() == Opcodes.POP;
            if (block.type != null && takesException && done.add(block.handler)) {
                method.instructions.insert(first, HookProbes.leave(token));
            }
        }
    }
}
