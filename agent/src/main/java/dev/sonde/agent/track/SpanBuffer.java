package dev.sonde.agent.track;

import dev.sonde.wire.Wire;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One thread's finished spans: it writes, the collector reads. All buffers share one budget of blocks. */
final class SpanBuffer {
    /** 32 MB in all, or a million spans between two collections. */
    static final int MAX_BLOCKS = 16_384;

    private static final int DEPTH_BITS = 16;
    private static final int DEPTH_MASK = (1 << DEPTH_BITS) - 1;
    private static final int FIELDS = 4;
    private static final int BLOCK_LONGS = 64 * FIELDS;

    private static final class Block {
        final long[] data;
        volatile int written;
        volatile @Nullable Block next;

        Block(int longs) {
            data = new long[longs];
        }
    }

    private final AtomicInteger blocksLeft;
    private Block head = new Block(0);
    private Block tail = head;
    private int read;

    SpanBuffer(AtomicInteger blocksLeft) {
        this.blocksLeft = blocksLeft;
    }

    /** Returns false if the budget is spent. */
    boolean add(long owner, long startNanos, long endNanos, int depth, long virtualThread) {
        if (tail.written == tail.data.length) {
            if (blocksLeft.decrementAndGet() < 0) {
                blocksLeft.incrementAndGet();
                return false;
            }
            Block block = new Block(BLOCK_LONGS);
            tail.next = block;
            tail = block;
        }
        int at = tail.written;
        tail.data[at] = owner;
        tail.data[at + 1] = startNanos;
        tail.data[at + 2] = endNanos - startNanos;
        tail.data[at + 3] = (virtualThread << DEPTH_BITS) | Math.min(depth, DEPTH_MASK);
        tail.written = at + FIELDS;
        return true;
    }

    void drainTo(Wire.Spans.Builder spans) {
        while (true) {
            // Read first: a block that has a successor is full.
            Block next = head.next;
            for (int end = head.written; read < end; read += FIELDS) {
                long[] data = head.data;
                spans.addOwners(data[read])
                        .addStartNanos(data[read + 1])
                        .addDurationNanos(data[read + 2])
                        .addDepths((int) data[read + 3] & DEPTH_MASK)
                        .addVirtualThreads(data[read + 3] >>> DEPTH_BITS);
            }
            if (next == null) {
                return;
            }
            release();
            head = next;
            read = 0;
        }
    }

    /** Returns the block being read to the budget; the last one when the thread has ended. */
    void release() {
        if (head.data.length > 0) {
            blocksLeft.incrementAndGet();
        }
    }
}
