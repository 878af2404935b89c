package dev.sonde.profile.recording;

import dev.sonde.profile.Frame;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.wire.Stored;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Numbers strings, methods, frames and stacks, and adds each to the block in which it first appears. */
final class TableWriter {
    private record Node(int parent, int frame) {}

    private final Stored.Block.Builder block;
    private final Map<String, Integer> strings = new HashMap<>(Map.of("", 0));
    private final Map<Method, Integer> methods = new HashMap<>();
    private final Map<Frame, Integer> frames = new HashMap<>();
    private final Map<Node, Integer> nodes = new HashMap<>();

    /** The builder belongs to the {@link RecordingWriter}, which empties it after each block. */
    TableWriter(Stored.Block.Builder block) {
        this.block = block;
    }

    int size() {
        return strings.size() + methods.size() + frames.size() + nodes.size();
    }

    int string(String text) {
        return strings.computeIfAbsent(text, absent -> {
            block.addStrings(text);
            return strings.size();
        });
    }

    int method(Method method) {
        return methods.computeIfAbsent(method, absent -> {
            block.addMethods(Stored.Method.newBuilder()
                    .setOwner(string(method.owner()))
                    .setName(string(method.name()))
                    .setSignature(string(method.signature())));
            return methods.size() + 1;
        });
    }

    private int frame(Frame frame) {
        return frames.computeIfAbsent(frame, absent -> {
            block.addFrames(Stored.Frame.newBuilder()
                    .setMethod(method(frame.method()))
                    .setLine(frame.line())
                    .setBci(frame.bci())
                    .setType(string(frame.type().name().toLowerCase(Locale.ROOT))));
            return frames.size() + 1;
        });
    }

    int stack(Stack stack) {
        int node = 0;
        List<Frame> inner = stack.frames();
        for (int i = inner.size() - 1; i >= 0; i--) {
            node = nodes.computeIfAbsent(new Node(node, frame(inner.get(i))), absent -> {
                block.addNodeParents(absent.parent).addNodeFrames(absent.frame);
                return nodes.size() + 1;
            });
        }
        return node;
    }
}
