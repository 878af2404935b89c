package dev.sonde.agent.meter;

import dev.sonde.wire.Wire;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Optional;

/** The ring buffer into which the kernel writes one thread's context switches. It needs no privilege. */
final class SwitchRing {
    private static final int SOFTWARE = 1;
    private static final int DUMMY = 9;
    private static final long WITH_TIME_AND_CPU = 1 << 2 | 1 << 7;
    private static final int DATA_BYTES = 1 << 16;

    // From perf_event_mmap_page and perf_event_header.
    private static final int HEAD = 1024;
    private static final int TAIL = 1032;
    private static final int LOST = 2;
    private static final int SWITCH = 14;
    private static final long LEAVES = 1L << (Integer.SIZE + 13);

    private final int descriptor;
    private final long address;
    private final ByteBuffer memory;

    private SwitchRing(int descriptor, long address, int bytes) {
        this.descriptor = descriptor;
        this.address = address;
        this.memory = Syscalls.view(address, bytes);
    }

    /** Empty if the thread has ended. */
    static Optional<SwitchRing> open(int tid) throws IOException {
        long flags = Syscalls.USER_ONLY | Syscalls.SAMPLE_ID_ALL | Syscalls.USE_CLOCK_ID | Syscalls.CONTEXT_SWITCH;
        int descriptor = Syscalls.open(SOFTWARE, DUMMY, flags, WITH_TIME_AND_CPU, 0, tid);
        if (descriptor < 0) {
            return Optional.empty();
        }
        int bytes = Syscalls.pageBytes() + DATA_BYTES;
        long address = Syscalls.map(descriptor, bytes);
        if (address == -1) {
            Syscalls.close(descriptor);
            throw new IOException("the limit on locked memory allows no buffer for each thread; raise ulimit -l");
        }
        return Optional.of(new SwitchRing(descriptor, address, bytes));
    }

    /** Returns how many switches the kernel had no room for. */
    long drainTo(Wire.Switches.Builder out) {
        long head = memory.getLong(HEAD);
        VarHandle.acquireFence();
        long lost = 0;
        for (long at = memory.getLong(TAIL); at < head; ) {
            long header = word(at);
            if ((int) header == SWITCH) {
                out.addTimeNanos(word(at + 8))
                        .addProcessors((int) word(at + 16))
                        .addLeaves((header & LEAVES) != 0);
            } else if ((int) header == LOST) {
                lost += word(at + 16);
            }
            at += Math.max(Long.BYTES, header >>> 48);
        }
        VarHandle.fullFence();
        memory.putLong(TAIL, head);
        return lost;
    }

    /** Records are aligned to words, so no word straddles the ring's end. */
    private long word(long position) {
        return memory.getLong(memory.capacity() - DATA_BYTES + (int) (position % DATA_BYTES));
    }

    void close() {
        Syscalls.unmap(address, memory.capacity());
        Syscalls.close(descriptor);
    }
}
