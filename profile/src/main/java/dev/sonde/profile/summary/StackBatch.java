package dev.sonde.profile.summary;

import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Adds up the samples of one event that share a {@link Stack} instance, so that frames are walked once for many
 * samples. It holds a bounded number of frames, so the receiver may get a stack more than once.
 */
public final class StackBatch {
    private static final int MAX_FRAMES = 1 << 20;

    private record Entry(Stack stack, Weight weight) {}

    private final BiConsumer<Stack, Weight> receiver;
    private final IdentityHashMap<Stack, Weight> weights = new IdentityHashMap<>();
    /** Identity hashes differ between runs, and output should not. */
    private final List<Entry> inOrder = new ArrayList<>();

    private long frames;

    public StackBatch(BiConsumer<Stack, Weight> receiver) {
        this.receiver = receiver;
    }

    public void add(Sample sample) {
        Weight weight = weights.get(sample.stack());
        if (weight == null) {
            if (frames > MAX_FRAMES) {
                flush();
            }
            weight = new Weight();
            weights.put(sample.stack(), weight);
            inOrder.add(new Entry(sample.stack(), weight));
            frames += 4 + sample.stack().frames().size();
        }
        weight.add(sample.count(), sample.value());
    }

    public void flush() {
        inOrder.forEach(entry -> receiver.accept(entry.stack, entry.weight));
        inOrder.clear();
        weights.clear();
        frames = 0;
    }
}
