package dev.sonde.agent.weave;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Counts a method's calls and branches. A branch is counted before each conditional jump or
 * switch, whichever way that goes, so the method's own jumps stay as they are.
 */
record CountProbes(PageProbe page, boolean branches) implements Counting {
    @Override
    public void addTo(MethodNode method, int index) {
        List<AbstractInsnNode> decisions = branches ? decisions(method) : List.of();
        int pairs = page.type().methods.size();
        InsnList entry;
        if (decisions.isEmpty()) {
            entry = page.hot(method, index, pairs);
            entry.add(new InsnNode(Opcodes.POP));
        } else {
            entry = page.hotWithIndex(method, index, pairs);
            int counters = Bytecode.addLocal(method, "[J");
            int at = Bytecode.addLocal(method, Opcodes.INTEGER);
            entry.add(new VarInsnNode(Opcodes.ASTORE, counters));
            entry.add(new InsnNode(Opcodes.ICONST_1));
            entry.add(new InsnNode(Opcodes.IADD));
            entry.add(new VarInsnNode(Opcodes.ISTORE, at));
            for (AbstractInsnNode decision : decisions) {
                method.instructions.insertBefore(decision, increment(counters, new VarInsnNode(Opcodes.ILOAD, at)));
            }
        }
        method.instructions.insert(entry);
    }

    private static List<AbstractInsnNode> decisions(MethodNode method) {
        List<AbstractInsnNode> found = new ArrayList<>();
        for (AbstractInsnNode node : method.instructions) {
            boolean conditional =
                    node instanceof JumpInsnNode && node.getOpcode() != Opcodes.GOTO && node.getOpcode() != Opcodes.JSR;
            if (conditional || node instanceof TableSwitchInsnNode || node instanceof LookupSwitchInsnNode) {
                found.add(node);
            }
        }
        return found;
    }

    static InsnList increment(int counters, int index) {
        return increment(counters, Bytecode.push(index));
    }

    private static InsnList increment(int counters, AbstractInsnNode index) {
        InsnList code = new InsnList();
        code.add(new VarInsnNode(Opcodes.ALOAD, counters));
        code.add(index);
        code.add(new InsnNode(Opcodes.DUP2));
        code.add(new InsnNode(Opcodes.LALOAD));
        code.add(new InsnNode(Opcodes.LCONST_1));
        code.add(new InsnNode(Opcodes.LADD));
        code.add(new InsnNode(Opcodes.LASTORE));
        return code;
    }
}
