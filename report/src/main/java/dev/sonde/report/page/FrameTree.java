package dev.sonde.report.page;

import dev.sonde.common.InputException;
import dev.sonde.profile.BoundedCache;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.profile.export.Numbering;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Stacks merged into a tree of places. Overloads are one method, and places differ by line and frame type only. */
final class FrameTree {
    /** A browser unpacks this many in a few seconds. */
    private static final int MAX_NODES = 16_000_000;

    private static final int MAX_CACHED_STACKS = 500_000;

    /** What async-profiler puts in place of the callers that it could not walk to. */
    private static final Pattern BROKEN_WALK =
            Pattern.compile("\\[?break_(interpreted|compiled|deopt|stub|entry_frame|not_walkable|stack_range)]?");

    private static final Method CUT_SHORT = Method.ofNative("[stack cut short]");

    record Place(int method, int line, FrameType type) {}

    final Numbering<Method> methods = new Numbering<>();
    final Numbering<Place> places = new Numbering<>();

    private final Map<Frame, Integer> placeOfFrame = new HashMap<>();
    private final BoundedCache<Stack, Integer> nodeOfStack =
            new BoundedCache<>(new HashMap<>(), this::add, (stack, node) -> 1, MAX_CACHED_STACKS);

    // By node; node 0 is the root, and also stands for "none".
    private int[] parent = new int[1024];
    private int[] place = new int[1024];
    private int size = 1;

    /** Open addressing by parent and place, at most half full. */
    private int[] slots = new int[2048];

    int method(Method method) {
        boolean broken = BROKEN_WALK.matcher(method.qualifiedName()).matches();
        return methods.of(broken ? CUT_SHORT : new Method(method.owner(), method.name(), ""));
    }

    int node(Stack stack) {
        return nodeOfStack.get(stack);
    }

    private int add(Stack stack) {
        int node = 0;
        List<Frame> frames = stack.frames();
        for (int i = frames.size() - 1; i >= 0; i--) {
            node = child(node, placeOfFrame.computeIfAbsent(frames.get(i), this::place));
        }
        return node;
    }

    private int place(Frame frame) {
        return places.of(new Place(method(frame.method()), Math.max(0, frame.line()), frame.type()));
    }

    private int child(int of, int at) {
        int slot = slot(of, at);
        if (slots[slot] != 0) {
            return slots[slot];
        }
        if (size == MAX_NODES) {
            throw new InputException("The stacks have more than 16 million distinct frames, which a page cannot show."
                    + " Narrow the profile first, with the filters of sonde export --to pprof.");
        }
        parent[size] = of;
        place[size] = at;
        slots[slot] = size++;
        if (size == parent.length) {
            parent = Arrays.copyOf(parent, 2 * size);
            place = Arrays.copyOf(place, 2 * size);
            slots = new int[4 * size];
            for (int node = 1; node < size; node++) {
                slots[slot(parent[node], place[node])] = node;
            }
        }
        return size - 1;
    }

    private int slot(int of, int at) {
        int slot = (int) (((((long) of << 32) + at) * 0x9E3779B97F4A7C15L) >>> 33) & (slots.length - 1);
        while (slots[slot] != 0 && (parent[slots[slot]] != of || place[slots[slot]] != at)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    int size() {
        return size;
    }

    int parentOf(int node) {
        return parent[node];
    }

    int placeOf(int node) {
        return place[node];
    }

    /** Each node's number in preorder. A parent is always older than its children, so two sweeps do. */
    int[] preorder() {
        int[] descendants = new int[size];
        for (int node = size - 1; node > 0; node--) {
            descendants[parent[node]] += descendants[node] + 1;
        }
        int[] number = new int[size];
        int[] taken = new int[size];
        for (int node = 1; node < size; node++) {
            number[node] = number[parent[node]] + 1 + taken[parent[node]];
            taken[parent[node]] += descendants[node] + 1;
        }
        return number;
    }
}
