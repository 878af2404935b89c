package dev.sonde.agent.meter;

import java.io.IOException;
import java.util.Optional;

/** One open counter. It is locked while it is read, since its descriptor could be one of the host's once it is closed. */
final class PerfCounter {
    private static final long WITH_TIMES_ENABLED_AND_RUNNING = 3;

    private final long[] reading = new long[3];
    private final MultiplexScaling estimate = new MultiplexScaling();
    private int descriptor;

    private PerfCounter(int descriptor) {
        this.descriptor = descriptor;
    }

    /** Empty if the thread has ended. Counters see user mode only, so that root and others get the same figures. */
    static Optional<PerfCounter> open(PerfEvent event, int tid, boolean inherited) throws IOException {
        long flags = (inherited ? Syscalls.INHERIT : 0) | (event.type == PerfEvent.TRACEPOINT ? 0 : Syscalls.USER_ONLY);
        int descriptor = Syscalls.open(event.type, event.config(), flags, 0, WITH_TIMES_ENABLED_AND_RUNNING, tid);
        return descriptor < 0 ? Optional.empty() : Optional.of(new PerfCounter(descriptor));
    }

    synchronized void addTo(long[] sums) {
        if (descriptor >= 0) {
            Syscalls.read(descriptor, reading);
        }
        for (int i = 0; i < sums.length; i++) {
            sums[i] += reading[i];
        }
    }

    synchronized double estimate() {
        return descriptor >= 0 && Syscalls.read(descriptor, reading) ? estimate.after(reading) : Double.NaN;
    }

    synchronized void close() {
        if (descriptor >= 0) {
            Syscalls.close(descriptor);
            descriptor = -1;
        }
    }
}
