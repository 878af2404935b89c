package dev.sonde.agent.weave;

import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the lines of a class's synchronized blocks. */
public final class MonitorEntries {
    private MonitorEntries() {}

    /** None if the class's file cannot be had or read. */
    public static List<Wire.MonitorLine> of(Class<?> type) {
        List<Wire.MonitorLine> found = new ArrayList<>();
        ClassReader file = ClassFiles.of(type);
        ClassNode node = new ClassNode();
        try {
            if (file != null) {
                file.accept(node, ClassReader.SKIP_FRAMES);
            }
        } catch (RuntimeException unreadable) {
            return found;
        }
        for (MethodNode method : node.methods) {
            found.addAll(in(type.getName(), method));
        }
        return found;
    }

    /** A block that begins with another is left out, since a wait on that line may be for either. */
    private static List<Wire.MonitorLine> in(String className, MethodNode method) {
        List<Wire.MonitorLine> found = new ArrayList<>();
        Set<Integer> entering = new HashSet<>();
        int line = 0;
        int justEntered = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode number) {
                line = number.line;
            } else if (instruction.getOpcode() >= 0) {
                if (justEntered > 0) {
                    found.add(Wire.MonitorLine.newBuilder()
                            .setFirstWithin(Wire.StackLine.newBuilder()
                                    .setClassName(className)
                                    .setMethod(method.name)
                                    .setLine(line))
                            .setLine(justEntered)
                            .build());
                }
                justEntered = instruction.getOpcode() == Opcodes.MONITORENTER ? line : 0;
                entering.add(justEntered);
            }
        }
        found.removeIf(block -> entering.contains(block.getFirstWithin().getLine()));
        return found;
    }
}
