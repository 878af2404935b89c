package dev.sonde.agent.track;

import com.google.protobuf.UnsafeByteOperations;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.PackedSpans;
import dev.sonde.wire.Wire;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One thread's finished spans, as {@link PackedSpans}: it writes, the draining thread reads. */
final class SpanBuffer {
    /** A thread keeps its last block however long it is idle, so blocks are small until it proves busy. */
    private static final int LEAST_BLOCK_BYTES = 128;

    private static final int MOST_BLOCK_BYTES = 2048;

    /** The object, its array's header, and the byte string that wraps it in a batch. */
    private static final int BLOCK_OVERHEAD_BYTES = 72;

    private static final class Block {
        final byte[] data;
        volatile int written;
        volatile @Nullable Block next;

        Block(int bytes) {
            data = new byte[bytes];
        }

        /** What a block takes from the budget. The first is already counted in its lane's size. */
        int cost(Block first) {
            return this == first ? 0 : data.length + BLOCK_OVERHEAD_BYTES;
        }
    }

    private final HeapBudget budget;
    private final Block first = new Block(LEAST_BLOCK_BYTES);

    private Block tail = first;
    private long writtenOwner;
    private long writtenEndNanos;

    private volatile Block head = first;
    private int read;
    private long readOwner;
    private long readEndNanos;

    SpanBuffer(HeapBudget budget) {
        this.budget = budget;
    }

    /** Returns false if there is no room. It must not fail, or its thread would stay in the span for good. */
    boolean add(long owner, long startNanos, long endNanos, int depth, long virtualThread) {
        if (tail.data.length - tail.written < PackedSpans.MAX_SPAN_BYTES && !addBlock()) {
            return false;
        }
        tail.written = PackedSpans.write(
                tail.data,
                tail.written,
                owner - writtenOwner,
                startNanos - writtenEndNanos,
                endNanos - startNanos,
                depth,
                virtualThread);
        writtenOwner = owner;
        writtenEndNanos = endNanos;
        return true;
    }

    private boolean addBlock() {
        int bytes = tail == head ? LEAST_BLOCK_BYTES : Math.min(MOST_BLOCK_BYTES, 2 * tail.data.length);
        if (!budget.reserve(bytes + BLOCK_OVERHEAD_BYTES)) {
            return false;
        }
        try {
            Block block = new Block(bytes);
            tail.next = block;
            tail = block;
            return true;
        } catch (OutOfMemoryError e) {
            budget.release(bytes + BLOCK_OVERHEAD_BYTES);
            return false;
        }
    }

    /** The spans share its blocks. Returns the bytes that the budget gets back once they have been sent. */
    long drainTo(Wire.Spans.Builder spans) throws IOException {
        spans.setOwnerBefore(readOwner).setEndBeforeNanos(readEndNanos);
        long freed = 0;
        for (Block block = head; block != null; ) {
            // Read first: a block that has a successor is full.
            Block next = block.next;
            int end = block.written;
            if (read < end) {
                spans.addPacked(UnsafeByteOperations.unsafeWrap(block.data, read, end - read));
            }
            read = next == null ? end : 0;
            if (next != null) {
                freed += block.cost(first);
                // The first block lives on, and must not keep the others alive.
                block.next = null;
                head = next;
            }
            block = next;
        }
        PackedSpans drained = new PackedSpans(spans);
        while (drained.next()) {
            readOwner = drained.owner();
            readEndNanos = drained.endNanos();
        }
        return freed;
    }

    /** Adds a span that is still open to those that were just drained. */
    void addOpen(Wire.Spans.Builder spans, long owner, long startNanos, long endNanos, int depth, long virtualThread) {
        byte[] span = new byte[PackedSpans.MAX_SPAN_BYTES];
        int length = PackedSpans.write(
                span, 0, owner - readOwner, startNanos - readEndNanos, endNanos - startNanos, depth, virtualThread);
        spans.addPacked(UnsafeByteOperations.unsafeWrap(span, 0, length));
    }

    /** Returns the last block to the budget, when the thread has ended. */
    void release() {
        budget.release(head.cost(first));
    }
}
