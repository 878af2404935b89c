package dev.sonde.benchmarks.explorer;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.recording.RecordingWriter;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/**
 * A simulated server profile. Its stacks are walks of 20 to 80 frames through a random call graph, which branch more
 * often near their leaves. Threads and times are independent of the stack, which is the worst case for packing.
 */
final class LargeProfile {
    static final int SAMPLES = 1_000_000;
    static final int STACKS = 100_000;

    private static final int METHODS = 20_000;
    private static final int CALLEES = 4;
    private static final int THREADS = 32;
    private static final int USE_CASES = 20;
    private static final long DURATION_NANOS = 600_000_000_000L;

    private final Random random = new Random(1);
    private final List<Method> methods = new ArrayList<>();
    private final int[][] callees = new int[METHODS][];

    LargeProfile() {
        for (int i = 0; i < METHODS; i++) {
            String owner = "com.vendor" + i % 9 + ".module" + i % 83 + ".Service" + Integer.toString(i / 8 * 7919, 36);
            methods.add(new Method(owner, "handle" + Integer.toString(random.nextInt(1 << 20), 36), "()V"));
            callees[i] = random.ints(CALLEES, 0, METHODS).toArray();
        }
    }

    void writeTo(OutputStream out) {
        Set<Stack> distinct = new LinkedHashSet<>();
        while (distinct.size() < STACKS) {
            distinct.add(walk());
        }
        List<Stack> stacks = List.copyOf(distinct);
        RecordingWriter writer = new RecordingWriter(out, 0);
        for (int i = 0; i < SAMPLES; i++) {
            // Every stack occurs; beyond that, a few are much more common than the rest.
            int stack = i % (SAMPLES / STACKS) == 0
                    ? i / (SAMPLES / STACKS)
                    : (int) (STACKS * Math.pow(random.nextDouble(), 3));
            String thread = "worker-" + random.nextInt(THREADS);
            long time = DURATION_NANOS / SAMPLES * i;
            writer.sample(
                    new Sample(Event.CPU, stacks.get(stack), thread, "GET /r" + stack % USE_CASES, time, 0, 1, 1e7));
        }
        writer.flush(DURATION_NANOS);
        writer.finish();
    }

    private Stack walk() {
        List<Frame> frames = new ArrayList<>();
        int depth = 20 + random.nextInt(61);
        for (int method = 0; frames.size() < depth; ) {
            boolean branches = random.nextDouble() < (depth - frames.size() <= 8 ? 0.6 : 0.04);
            int call = branches ? random.nextInt(CALLEES) : 0;
            frames.add(new Frame(methods.get(method), 20 + method % 400 + 3 * call, 0, FrameType.COMPILED));
            method = callees[method][call];
        }
        Collections.reverse(frames);
        return new Stack(frames);
    }
}
