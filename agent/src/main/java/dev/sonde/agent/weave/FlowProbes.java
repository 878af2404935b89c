package dev.sonde.agent.weave;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Counts the ways that a class's jumps take, and leaves those jumps as they are, so that no frame has to be computed.
 * A conditional jump is counted before and after itself, and the difference is how often it was taken. A switch passes its
 * key to the bridge first. A handler is counted after its first instruction.
 */
final class FlowProbes implements Counting {
    /** An id has 16 bits for its place on the page, and one page must not take more than an eighth of the agent's heap. */
    private static final long MAX_COUNTERS = Math.min(1 << 16, HeapBudget.SHARE_BYTES / 8 / (2 * Long.BYTES));

    /** The keys of more cases may not fit into a constant. */
    private static final int MAX_CASES = 10_000;

    private record Place(AbstractInsnNode instruction, int outlet, int counter) {}

    private final PageProbe page;
    private final List<List<Place>> places = new ArrayList<>();
    private final Wire.WovenClass.Builder counters = Wire.WovenClass.newBuilder();

    /** Throws if the class has too many jumps. */
    FlowProbes(int page, ClassNode type) {
        this.page = new PageProbe(type, page);
        // The entries come first, where calls are always counted.
        for (int method = 0; method < type.methods.size(); method++) {
            counter(method, Protocol.ENTRY, Protocol.RUNS);
        }
        for (MethodNode method : type.methods) {
            places.add(places(method, places.size()));
        }
    }

    private List<Place> places(MethodNode method, int index) {
        Set<AbstractInsnNode> handlers = new HashSet<>();
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            handlers.add(block.handler);
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            // As that of a synchronized block does, it covers itself. C1 refuses such a handler if it can throw.
            int handler = method.instructions.indexOf(block.handler);
            if (method.instructions.indexOf(block.start) <= handler
                    && handler < method.instructions.indexOf(block.end)) {
                handlers.remove(block.handler);
            }
        }
        List<Place> found = new ArrayList<>();
        int at = 0;
        boolean handling = false;
        for (AbstractInsnNode node : method.instructions) {
            handling |= handlers.contains(node);
            int opcode = node.getOpcode();
            if (opcode < 0) {
                continue;
            }
            if (node instanceof JumpInsnNode) {
                found.add(new Place(node, Protocol.RUNS, counter(index, at, Protocol.RUNS)));
            }
            if (opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH) {
                found.add(new Place(node, 1, counter(index, at, 1)));
                for (int outlet = 2, cases = keys(node).length() / 2; outlet < 2 + cases; outlet++) {
                    counter(index, at, outlet);
                }
            } else if (node instanceof JumpInsnNode
                    ? opcode != Opcodes.GOTO && opcode != Opcodes.JSR
                    : handling && opcode != Opcodes.ATHROW && (opcode < Opcodes.RET || opcode > Opcodes.RETURN)) {
                found.add(new Place(node, 0, counter(index, at, 0)));
            }
            handling = false;
            at++;
        }
        return found;
    }

    private int counter(int method, int instruction, int outlet) {
        if (counters.getCounterMethodsCount() == MAX_COUNTERS) {
            throw new IllegalArgumentException("it needs more than " + MAX_COUNTERS + " counters");
        }
        counters.addCounterMethods(method).addCounterInstructions(instruction).addCounterOutlets(outlet);
        return counters.getCounterMethodsCount() - 1;
    }

    private static String keys(AbstractInsnNode node) {
        int cases = node instanceof TableSwitchInsnNode table
                ? table.labels.size()
                : ((LookupSwitchInsnNode) node).keys.size();
        if (cases > MAX_CASES) {
            throw new IllegalArgumentException("it has a switch of more than 10,000 cases");
        }
        StringBuilder keys = new StringBuilder();
        for (int i = 0; i < cases; i++) {
            int key = node instanceof TableSwitchInsnNode table
                    ? table.min + i
                    : ((LookupSwitchInsnNode) node).keys.get(i);
            keys.append((char) (key >>> 16)).append((char) key);
        }
        return keys.toString();
    }

    @Override
    public void addTo(MethodNode method, int index) {
        InsnList entry = page.at(method, index, counters.getCounterMethodsCount());
        int local = Bytecode.addLocal(method, "[J");
        entry.add(new VarInsnNode(Opcodes.ASTORE, local));
        for (Place place : places.get(index)) {
            if (place.outlet == Protocol.RUNS) {
                method.instructions.insertBefore(place.instruction, CountProbes.increment(local, 2 * place.counter));
            } else if (place.outlet == 0) {
                method.instructions.insert(place.instruction, CountProbes.increment(local, 2 * place.counter));
            } else {
                InsnList code = new InsnList();
                code.add(new InsnNode(Opcodes.DUP));
                code.add(new VarInsnNode(Opcodes.ALOAD, local));
                code.add(Bytecode.push(2 * place.counter));
                code.add(new LdcInsnNode(keys(place.instruction)));
                code.add(Bytecode.probe("arm", "(I[JILjava/lang/String;)V"));
                method.instructions.insertBefore(place.instruction, code);
            }
        }
        method.instructions.insert(entry);
    }

    @Override
    public void describeTo(Wire.WovenClass.Builder woven) {
        woven.mergeFrom(counters.build());
    }
}
