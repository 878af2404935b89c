package dev.sonde.mine.code;

import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** A method's instructions, numbered from 0, and the ways from each to the next. Exceptions make no edges. */
final class MethodBody {
    final String file;
    final List<AbstractInsnNode> instructions = new ArrayList<>();
    final int[] lines;

    /** By instruction: where each of its outlets leads, as {@link BranchCount#outlet} numbers them; -1 for nowhere. */
    final int[][] outlets;

    private final int[] offsets;

    private MethodBody(String file, MethodNode method, List<Integer> offsets) {
        this.file = file;
        this.offsets = offsets.stream().mapToInt(offset -> offset).toArray();
        lines = new int[offsets.size()];
        Map<LabelNode, Integer> places = new HashMap<>();
        int line = 0;
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof LabelNode label) {
                places.put(label, instructions.size());
            } else if (node instanceof LineNumberNode number) {
                line = number.line;
            } else if (node.getOpcode() >= 0) {
                lines[instructions.size()] = line;
                instructions.add(node);
            }
        }
        outlets = new int[lines.length][];
        Arrays.setAll(
                outlets,
                at -> IntStream.concat(
                                IntStream.of(goesOn(instructions.get(at).getOpcode()) ? at + 1 : -1),
                                jumps(instructions.get(at)).mapToInt(label -> places.getOrDefault(label, -1)))
                        .map(target -> target < lines.length ? target : -1)
                        .toArray());
    }

    /** The methods that have code. ASM throws a runtime exception of some kind for what is no class file. */
    static Map<Method, MethodBody> allOf(byte[] classFile) {
        ClassNode type = new ClassNode();
        Map<Integer, List<Integer>> offsets = new HashMap<>();
        new ClassReader(classFile) {
            @Override
            protected void readBytecodeInstructionOffset(int offset) {
                offsets.computeIfAbsent(type.methods.size() - 1, absent -> new ArrayList<>())
                        .add(offset);
            }
        }.accept(type, ClassReader.SKIP_FRAMES);
        Map<Method, MethodBody> bodies = new HashMap<>();
        offsets.forEach((index, ofMethod) -> {
            MethodNode method = type.methods.get(index);
            bodies.put(
                    Method.ofJava(type.name, method.name, method.desc),
                    new MethodBody(Objects.requireNonNullElse(type.sourceFile, ""), method, ofMethod));
        });
        return bodies;
    }

    private static boolean goesOn(int opcode) {
        return opcode != Opcodes.GOTO && opcode != Opcodes.ATHROW && (opcode < Opcodes.RET || opcode > Opcodes.RETURN);
    }

    private static Stream<LabelNode> jumps(AbstractInsnNode node) {
        if (node instanceof TableSwitchInsnNode table) {
            return Stream.concat(Stream.of(table.dflt), table.labels.stream());
        }
        if (node instanceof LookupSwitchInsnNode lookup) {
            return Stream.concat(Stream.of(lookup.dflt), lookup.labels.stream());
        }
        return node instanceof JumpInsnNode jump ? Stream.of(jump.label) : Stream.empty();
    }

    int size() {
        return lines.length;
    }

    /** The instruction that a frame is at, or -1 if the frame is of other code, as after another agent's weaving. */
    int at(Frame frame) {
        int found = Arrays.binarySearch(offsets, frame.bci());
        return found >= 0 && (frame.line() <= 0 || lines[found] == 0 || lines[found] == frame.line()) ? found : -1;
    }

    /** The best guess for such a frame: the first call on its line, or else the line's or the method's start. */
    int near(Frame frame) {
        return IntStream.range(0, size())
                .filter(at -> lines[at] == frame.line())
                .boxed()
                .max(Comparator.comparing(at -> instructions.get(at) instanceof MethodInsnNode))
                .orElse(0);
    }

    /** A loop runs from the target of a backward jump to the last jump there, as compilers lay loops out. */
    int[] loopDepths() {
        Map<Integer, Integer> ends = new HashMap<>();
        for (int at = 0; at < size(); at++) {
            for (int target : outlets[at]) {
                if (target >= 0 && target <= at) {
                    ends.put(target, at);
                }
            }
        }
        int[] depths = new int[size() + 1];
        ends.forEach((start, end) -> {
            depths[start]++;
            depths[end + 1]--;
        });
        Arrays.parallelPrefix(depths, Integer::sum);
        return depths;
    }
}
