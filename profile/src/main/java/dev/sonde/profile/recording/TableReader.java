package dev.sonde.profile.recording;

import dev.sonde.profile.BoundedCache;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.wire.Stored;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;

/** The tables that a file's blocks build up. A number that names nothing throws {@link IndexOutOfBoundsException}. */
final class TableReader {
    /** The writer starts afresh at a quarter of this. */
    static final int MAX_ENTRIES = 4_000_000;

    /** Stacks share their nodes but not their lists, so only so many frames are kept built. */
    private static final int MAX_CACHED_FRAMES = 20_000_000;

    private record Node(int parent, Frame frame, int depth) {}

    private final List<String> strings = new ArrayList<>(List.of(""));
    private final List<Method> methods = new ArrayList<>();
    private final List<Frame> frames = new ArrayList<>();
    private final List<Node> nodes = new ArrayList<>();
    private final BoundedCache<Integer, Stack> stacks = new BoundedCache<>(
            new HashMap<>(), this::build, (node, stack) -> stack.frames().size(), MAX_CACHED_FRAMES);

    void add(Stored.Block block) throws IOException {
        long added = (long) block.getStringsCount()
                + block.getMethodsCount()
                + block.getFramesCount()
                + block.getNodeParentsCount();
        if (added + strings.size() + methods.size() + frames.size() + nodes.size() > MAX_ENTRIES) {
            throw new IOException("its tables pass " + MAX_ENTRIES + " entries");
        }
        strings.addAll(block.getStringsList());
        for (Stored.Method method : block.getMethodsList()) {
            methods.add(new Method(string(method.getOwner()), string(method.getName()), string(method.getSignature())));
        }
        for (Stored.Frame frame : block.getFramesList()) {
            frames.add(new Frame(method(frame.getMethod()), frame.getLine(), frame.getBci(), type(frame.getType())));
        }
        for (int i = 0; i < block.getNodeParentsCount(); i++) {
            int parent = block.getNodeParents(i);
            int depth = parent == 0 ? 1 : nodes.get(parent - 1).depth + 1;
            if (depth > Stack.MAX_DEPTH) {
                throw new IOException("a stack is deeper than " + Stack.MAX_DEPTH + " frames");
            }
            nodes.add(new Node(parent, frames.get(block.getNodeFrames(i) - 1), depth));
        }
    }

    private FrameType type(int name) {
        return Arrays.stream(FrameType.values())
                .filter(type -> type.name().equalsIgnoreCase(string(name)))
                .findFirst()
                .orElse(FrameType.JAVA);
    }

    String string(int number) {
        return strings.get(number);
    }

    Method method(int number) {
        return methods.get(number - 1);
    }

    Stack stack(int number) {
        return stacks.get(number);
    }

    private Stack build(int node) {
        List<Frame> inner = new ArrayList<>();
        for (int at = node; at != 0; at = nodes.get(at - 1).parent) {
            inner.add(nodes.get(at - 1).frame);
        }
        return new Stack(inner);
    }
}
