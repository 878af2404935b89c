package dev.sonde.agent.weave;

import dev.sonde.agent.hook.HookPoint;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * One class with its probes.
 *
 * @param bytes the new class file, or null if nothing changed
 * @param leftAlone the methods without probes, by name and descriptor, each with the reason
 */
@SuppressWarnings("ArrayRecordComponent") // The JVM takes an array, and weaves are never compared.
record ClassWeave(
        byte @Nullable [] bytes, ClassNode node, @Nullable Counting counts, Map<String, String> leftAlone) {
    /** The counters of a plan. */
    enum Counts implements Counting.Kind {
        CALLS,
        CALLS_AND_BRANCHES,
        FLOW;

        @Override
        public Counting on(int page, ClassNode type) {
            return this == FLOW
                    ? new FlowProbes(page, type)
                    : new CountProbes(new PageProbe(type, page), this != CALLS);
        }
    }

    /** HotSpot never compiles a method that is longer than this. */
    static final int HUGE_METHOD_BYTES = 8000;

    static final String TOO_LONG = "probes would take it past 64 KB";
    static final String TOO_LONG_TO_COMPILE = "probes would take it past the compiler's limit of 8,000 bytes";

    /** Weaves hooks and, if the page is not negative, counters. */
    static ClassWeave of(byte[] original, List<HookPoint> points, int page, Counting.Kind kind) {
        ClassReader reader = new ClassReader(original);
        Map<String, String> leftAlone = new LinkedHashMap<>();
        ClassNode node = ClassFiles.outline(reader);
        BitSet places = page < 0 ? PointMatcher.candidates(reader, node, points) : PointMatcher.all(node);
        if (places.isEmpty()) {
            return new ClassWeave(null, node, null, leftAlone);
        }
        ChosenMethods chosen = new ChosenMethods(reader, places);
        while (true) {
            chosen.readInto(node);
            Counting counts = page < 0 ? null : kind.on(page, node);
            if (!addProbes(node, points, counts, leftAlone)) {
                return new ClassWeave(null, node, null, leftAlone);
            }
            try {
                byte[] woven = chosen.write(node);
                if (woven.length <= HUGE_METHOD_BYTES || !leaveHugeMethods(reader, woven, leftAlone)) {
                    return new ClassWeave(woven, node, counts, leftAlone);
                }
            } catch (MethodTooLargeException e) {
                if (leftAlone.put(e.getMethodName() + e.getDescriptor(), TOO_LONG) != null) {
                    throw e;
                }
            }
        }
    }

    private static boolean addProbes(
            ClassNode node, List<HookPoint> points, @Nullable Counting counts, Map<String, String> leftAlone) {
        boolean changed = false;
        boolean runCalls = RunCalls.isAmong(points);
        for (int i = 0; i < node.methods.size(); i++) {
            MethodNode method = node.methods.get(i);
            int size = method.instructions.size();
            if (size == 0 || leftAlone.containsKey(method.name.concat(method.desc))) {
                continue;
            }
            // A bridge method would count its target's calls a second time under the same name.
            if (counts != null && (method.access & Opcodes.ACC_BRIDGE) == 0) {
                counts.addTo(method, i);
            }
            if (runCalls) {
                RunCalls.add(method, Bytecode.hasFrames(node));
            }
            // Hooks go outside the counters, so that a handler's own call belongs to its request.
            for (HookPoint point : points) {
                if (PointMatcher.matches(point, node, method)) {
                    HookProbes.add(method, PointMatcher.within(point, node, method), Bytecode.hasFrames(node));
                }
            }
            if (method.instructions.size() != size) {
                method.maxStack += Bytecode.PROBE_STACK;
                changed = true;
            }
        }
        return changed;
    }

    private static boolean leaveHugeMethods(ClassReader original, byte[] woven, Map<String, String> leftAlone) {
        int known = leftAlone.size();
        Map<String, Integer> after = CodeSizes.of(new ClassReader(woven));
        for (Map.Entry<String, Integer> before : CodeSizes.of(original).entrySet()) {
            if (before.getValue() <= HUGE_METHOD_BYTES && after.getOrDefault(before.getKey(), 0) > HUGE_METHOD_BYTES) {
                leftAlone.put(before.getKey(), TOO_LONG_TO_COMPILE);
            }
        }
        return leftAlone.size() > known;
    }
}
