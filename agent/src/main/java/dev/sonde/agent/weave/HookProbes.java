package dev.sonde.agent.weave;

import java.util.List;
import java.util.function.Supplier;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Puts a hook into a method. No hook surrounds a constructor, so no handler ever covers a {@code super} call. */
final class HookProbes {
    private static final String OBJECT = "java/lang/Object";
    private static final String WORKER = "java/util/concurrent/ThreadPoolExecutor$Worker";

    private HookProbes() {}

    static void add(MethodNode method, HookPoint point, boolean withFrames) {
        switch (point.placement()) {
            case AROUND, AROUND_PAIR, AROUND_SECOND -> surround(method, point, withFrames);
            case RESULT_OF_CALL -> noticeResult(method, point);
            case RETURN, RESULT -> beforeReturns(method, () -> notice(point));
            case TOKEN ->
                beforeReturns(method, () -> {
                    InsnList code = enter(point);
                    code.insert(new InsnNode(Opcodes.POP));
                    return code;
                });
            case ENTRY, ENTRY_OF_PAIR, ENTRY_OF_POOL, FIRST_TASK -> method.instructions.insert(notice(point));
        }
    }

    /** By its end the method may have put something else into its parameter's variable. */
    private static void noticeResult(MethodNode method, HookPoint point) {
        int copy = Bytecode.addLocal(method, OBJECT);
        beforeReturns(
                method,
                () -> notice(HookPoint.at(point.method(), HookPoint.ANY, point.hook(), point.placement(), copy)));
        method.instructions.insert(new VarInsnNode(Opcodes.ASTORE, copy));
        method.instructions.insert(new VarInsnNode(Opcodes.ALOAD, point.subject()));
    }

    private static InsnList notice(HookPoint point) {
        InsnList code = enter(point);
        code.add(new InsnNode(Opcodes.POP));
        return code;
    }

    @SuppressWarnings("EnumOrdinal") // The ordinal never leaves this JVM.
    private static InsnList enter(HookPoint point) {
        InsnList code = new InsnList();
        if (point.placement() == HookPoint.Placement.RESULT
                || point.placement() == HookPoint.Placement.RESULT_OF_CALL) {
            code.add(new InsnNode(Opcodes.DUP));
            code.add(Bytecode.push(point.hook().ordinal()));
            code.add(new InsnNode(Opcodes.SWAP));
        } else {
            code.add(Bytecode.push(point.hook().ordinal()));
            code.add(
                    point.name() == null
                            ? new VarInsnNode(Opcodes.ALOAD, point.subject())
                            : new LdcInsnNode(point.name()));
        }
        if (point.placement() == HookPoint.Placement.FIRST_TASK) {
            code.add(new FieldInsnNode(Opcodes.GETFIELD, WORKER, "firstTask", "Ljava/lang/Runnable;"));
        }
        code.add(
                switch (point.placement()) {
                    case ENTRY_OF_POOL -> new VarInsnNode(Opcodes.ALOAD, 0);
                    case ENTRY_OF_PAIR, AROUND_PAIR -> new VarInsnNode(Opcodes.ALOAD, point.subject() + 1);
                    case AROUND_SECOND -> new VarInsnNode(Opcodes.ALOAD, point.subject() - 1);
                    case RESULT_OF_CALL -> new VarInsnNode(Opcodes.ALOAD, point.subject());
                    default -> new InsnNode(Opcodes.ACONST_NULL);
                });
        code.add(Bytecode.probe("enter", "(ILjava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"));
        return code;
    }

    private static void surround(MethodNode method, HookPoint point, boolean withFrames) {
        int token = Bytecode.addLocal(method, OBJECT);
        beforeReturns(method, () -> leave(token));

        LabelNode start = new LabelNode();
        InsnList entry = enter(point);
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

    private static InsnList leave(int token) {
        InsnList code = new InsnList();
        code.add(new VarInsnNode(Opcodes.ALOAD, token));
        code.add(Bytecode.probe("leave", "(Ljava/lang/Object;)V"));
        return code;
    }

    private static void beforeReturns(MethodNode method, Supplier<InsnList> code) {
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (node.getOpcode() >= Opcodes.IRETURN && node.getOpcode() <= Opcodes.RETURN) {
                method.instructions.insertBefore(node, code.get());
            }
        }
    }
}
