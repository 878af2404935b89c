package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.budget.Spool;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Full buffers on their way to the tool, and the memory that all buffers share. */
final class FlushedEvents {
    /** A word is on the heap twice while its message is made and sent. */
    private static final int WORD_BYTES = 2 * Long.BYTES;

    private final HeapBudget budget;
    private final Queue<long[]> waiting = new ConcurrentLinkedQueue<>();
    private final @Nullable Spool spool;
    private final Function<long[], Wire.Traced> encoder;

    /** Without places for a file, they wait on the heap. */
    FlushedEvents(HeapBudget budget, @Nullable WritableFolders places, Function<long[], Wire.Traced> encoder) {
        this.budget = budget;
        this.spool = places == null ? null : new Spool(HeapBudget.of(0), places);
        this.encoder = encoder;
    }

    boolean reserve(int words) {
        return budget.reserve((long) WORD_BYTES * words);
    }

    void release(int words) {
        budget.release((long) WORD_BYTES * words);
    }

    boolean isCrowded() {
        return budget.usedPercent() > 50;
    }

    /** Takes a full buffer, if there is room for another one of that many words in its place. */
    boolean offer(long[] words, int nextWords) {
        return reserve(nextWords) && waiting.add(words);
    }

    /** The meter's thread writes, so that no probe waits for a disk. */
    synchronized void spill() {
        for (int left = spool == null ? 0 : waiting.size(); left > 0 && spool != null; left--) {
            if (!spool.add(Wire.Batch.newBuilder()
                    .addTraced(encoder.apply(waiting.element()))
                    .build())) {
                return;
            }
            release(waiting.remove().length);
        }
    }

    synchronized void drainTo(Wire.Batch.Builder batch) throws IOException {
        if (spool != null) {
            spool.drainTo(batch);
        }
        for (int left = waiting.size(); left > 0; left--) {
            long[] words = waiting.remove();
            batch.addTraced(encoder.apply(words));
            release(words.length);
        }
    }

    synchronized void close() throws IOException {
        if (spool != null) {
            spool.close();
        }
    }
}
