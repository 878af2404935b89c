package dev.sonde.agent.weave;

import dev.sonde.agent.bridge.Probes;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The pieces from which probes are built. */
final class Bytecode {
    /** The most that any probe puts on the operand stack. */
    static final int PROBE_STACK = 6;

    static final String PROBES = Type.getInternalName(Probes.class);

    private Bytecode() {}

    static AbstractInsnNode push(int value) {
        if (value <= 5) {
            return new InsnNode(Opcodes.ICONST_0 + value);
        }
        if (value <= Short.MAX_VALUE) {
            return new IntInsnNode(value <= Byte.MAX_VALUE ? Opcodes.BIPUSH : Opcodes.SIPUSH, value);
        }
        return new LdcInsnNode(value);
    }

    static AbstractInsnNode probe(String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, PROBES, name, descriptor, false);
    }

    static boolean hasFrames(ClassNode type) {
        return (type.version & 0xFFFF) >= Opcodes.V1_6;
    }

    /** Adds a variable that is set before the method's own code, so that every (expanded) frame has it. */
    static int addLocal(MethodNode method, Object type) {
        int index = method.maxLocals++;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof FrameNode frame) {
                frame.local = with(frame.local, index, type);
            }
        }
        return index;
    }

    /** A frame's variables, padded so that the given one follows at its index. */
    static List<Object> with(List<Object> locals, int index, Object type) {
        List<Object> result = new ArrayList<>(locals);
        int used = 0;
        for (Object local : locals) {
            used += Opcodes.LONG.equals(local) || Opcodes.DOUBLE.equals(local) ? 2 : 1;
        }
        for (; used < index; used++) {
            result.add(Opcodes.TOP);
        }
        result.add(type);
        return result;
    }
}
