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
 * The start of a counted method: it counts the call, and leaves its class's page on the stack.
 *
 * <p>The branch for a page that the thread lacks is in the method and not in the bridge, so that the JVM profiles it for
 * each method. Most never take it, and are compiled without its call, across which nothing could be optimised.
 */
record PageProbe(ClassNode type, int page) {
    InsnList at(MethodNode method, int index, int pairs) {
        Probes.expectPage(2 * pairs);
        LabelNode found = new LabelNode();
        InsnList code = count("call", index, pairs);
        code.add(new InsnNode(Opcodes.DUP));
        code.add(new JumpInsnNode(Opcodes.IFNONNULL, found));
        code.add(new InsnNode(Opcodes.POP));
        code.add(count("missed", index, pairs));
        code.add(found);
        if (Bytecode.hasFrames(type)) {
            Object[] locals = parameters(method).toArray();
            code.add(new FrameNode(Opcodes.F_NEW, locals.length, locals, 1, new Object[] {"[J"}));
        }
        return code;
    }

    private InsnList count(String probe, int index, int pairs) {
        InsnList code = new InsnList();
        code.add(Bytecode.push(page));
        code.add(Bytecode.push(2 * pairs));
        code.add(Bytecode.push(2 * index));
        code.add(Bytecode.probe(probe, "(III)[J"));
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
