package dev.sonde.agent.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.agent.bridge.Probes;
import dev.sonde.wire.ReturnBarrier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import one.jfr.ClassRef;
import one.jfr.JfrReader;
import one.jfr.MethodRef;
import one.jfr.StackTrace;

/** Puts the stacks of the sampler's chunks into a report, each once. */
final class ChunkStacks {
    private static final PendingUpload.Place CUT =
            new PendingUpload.Place(new ProbedCode.Name("", "[truncated]", ""), 0);

    private final JfrReader jfr;
    private final int maxDepth;
    private final PendingUpload pending;
    private final Map<Long, ProbedCode.Name> names = new HashMap<>();
    private final IdentityHashMap<StackTrace, Integer> nodes = new IdentityHashMap<>();

    ChunkStacks(JfrReader jfr, int maxDepth, PendingUpload pending) {
        this.maxDepth = maxDepth;
        this.jfr = jfr;
        this.pending = pending;
    }

    /** -1 for a stack in the agent itself, whose cost is not the application's. */
    int node(int stackId) {
        StackTrace stack = jfr.stackTraces.get(stackId);
        return stack == null ? 0 : nodes.computeIfAbsent(stack, this::add);
    }

    private int add(StackTrace stack) {
        List<PendingUpload.Place> frames = new ArrayList<>();
        boolean inAgent = false;
        for (int depth = 0; depth < stack.methods.length; depth++) {
            ProbedCode.Name name = name(stack.methods[depth]);
            if (name.owner().equals(Probes.class.getName())) {
                // A sample near an inlined probe often bears its name, and is the probed method's.
                frames.clear();
                inAgent = false;
                continue;
            }
            inAgent |= name.owner().startsWith("dev.sonde.agent.");
            // The reader keeps 16 bits of a line, so Flight Recorder's -1 has them all set.
            int line = stack.locations[depth] >>> Short.SIZE;
            frames.add(new PendingUpload.Place(name, line == Character.MAX_VALUE ? 0 : line));
        }
        if (isCut(stack)) {
            frames.add(CUT);
        }
        return inAgent ? -1 : pending.node(frames);
    }

    /** Whether it lacks its outer callers: it is as deep as the sampler goes, or of a virtual thread after a park. */
    boolean isCut(int stackId) {
        StackTrace stack = jfr.stackTraces.get(stackId);
        return stack != null && isCut(stack);
    }

    private boolean isCut(StackTrace stack) {
        int depth = stack.methods.length;
        return depth >= maxDepth
                || (depth > 0
                        && ReturnBarrier.isNamed(name(stack.methods[depth - 1]).name()));
    }

    /** Whether it shows only the wall sampler's signal handler, as when a thread had both signals pending. */
    boolean isCollision(int stackId) {
        StackTrace stack = jfr.stackTraces.get(stackId);
        for (int depth = 0; stack != null && depth < stack.methods.length; depth++) {
            if (name(stack.methods[depth]).name().equals("WallClock::signalHandler")) {
                return true;
            }
        }
        return false;
    }

    private ProbedCode.Name name(long id) {
        ProbedCode.Name name = names.get(id);
        if (name == null) {
            name = readName(id);
            names.put(id, name);
        }
        return name;
    }

    private ProbedCode.Name readName(long id) {
        MethodRef method = jfr.methods.get(id);
        if (method == null) {
            return new ProbedCode.Name("", "[unknown]", "");
        }
        ClassRef owner = jfr.classes.get(method.cls);
        // async-profiler gives a native function its library as the class, and this signature.
        return owner == null || text(method.sig).equals("()L;")
                ? new ProbedCode.Name("", text(method.name), "")
                : new ProbedCode.Name(text(owner.name).replace('/', '.'), text(method.name), text(method.sig));
    }

    private String text(long symbol) {
        byte[] bytes = jfr.symbols.get(symbol);
        return bytes == null ? "" : new String(bytes, UTF_8);
    }
}
