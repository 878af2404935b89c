package dev.sonde.agent.weave;

import dev.sonde.agent.bridge.Probes;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The start of a counted method: it counts the call, and leaves the array of its counters on the stack.
 *
 * <p>The branch for an array that the thread lacks is in the method and not in the bridge, so that the JVM profiles it for
 * each method. Most never take it, and are compiled without its call, across which nothing could be optimised.
 */
record PageProbe(ClassNode type, int page) {
    /** The array is the page of the method's class. */
    InsnList at(MethodNode method, int index, int pairs) {
        return countBy("call", method, index, pairs);
    }

    /** The array is that of the hot methods, or else the page. */
    InsnList hot(MethodNode method, int index, int pairs) {
        return countBy("count", method, index, pairs);
    }

    /**
     * As {@link #hot}, and below the array is the index at which the call was counted. The slot is read only once, since a
     * plan may end between two readings, and a wrong index would throw in the host's code.
     */
    InsnList hotWithIndex(MethodNode method, int index, int pairs) {
        LabelNode found = new LabelNode();
        InsnList code = call("slot", "(III)I", index, pairs);
        code.add(new InsnNode(Opcodes.DUP));
        code.add(Bytecode.probe("count", "(I)[J"));
        code.add(new InsnNode(Opcodes.DUP));
        code.add(new JumpInsnNode(Opcodes.IFNONNULL, found));
        code.add(new InsnNode(Opcodes.POP2));
        code.add(Bytecode.push(2 * index));
        code.add(missed(index, pairs));
        code.add(label(found, method, Opcodes.INTEGER, "[J"));
        return code;
    }

    private InsnList countBy(String probe, MethodNode method, int index, int pairs) {
        LabelNode found = new LabelNode();
        InsnList code = call(probe, "(III)[J", index, pairs);
        code.add(new InsnNode(Opcodes.DUP));
        code.add(new JumpInsnNode(Opcodes.IFNONNULL, found));
        code.add(new InsnNode(Opcodes.POP));
        code.add(missed(index, pairs));
        code.add(label(found, method, "[J"));
        return code;
    }

    private InsnList missed(int index, int pairs) {
        Probes.expectPage(2 * pairs);
        return call("missed", "(III)[J", index, pairs);
    }

    private InsnList label(LabelNode label, MethodNode method, Object... stack) {
        InsnList code = new InsnList();
        code.add(label);
        if (Bytecode.hasFrames(type)) {
            Object[] locals = parameters(method).toArray();
            code.add(new FrameNode(Opcodes.F_NEW, locals.length, locals, stack.length, stack));
        }
        return code;
    }

    private InsnList call(String probe, String descriptor, int index, int pairs) {
        InsnList code = new InsnList();
        code.add(Bytecode.push(page));
        code.add(Bytecode.push(2 * pairs));
        code.add(Bytecode.push(2 * index));
        code.add(Bytecode.probe(probe, descriptor));
        return code;
    }

    private List<Object> parameters(MethodNode method) {
        List<Object> locals = new ArrayList<>();
        if ((method.access & Opcodes.ACC_STATIC) == 0) {
            locals.add(method.name.equals("<init>") ? Opcodes.UNINITIALIZED_THIS : type.name);
        }
        for (Type parameter : Type.getArgumentTypes(method.desc)) {
            locals.add(
                    switch (parameter.getSort()) {
                        case Type.OBJECT, Type.ARRAY -> parameter.getInternalName();
                        case Type.LONG -> Opcodes.LONG;
                        case Type.DOUBLE -> Opcodes.DOUBLE;
                        case Type.FLOAT -> Opcodes.FLOAT;
                        default -> Opcodes.INTEGER;
                    });
        }
        return locals;
    }
}
