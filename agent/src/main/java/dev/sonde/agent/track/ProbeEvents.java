package dev.sonde.agent.track;

import dev.sonde.agent.bridge.Carrier;
import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Counts or traces the events at the methods that a specification names. */
final class ProbeEvents implements HookHandler {
    /** An event's probe, time and thread come before its counters. */
    private static final int HEAD = 3;

    private static final String ALLOCATION = "vm.alloc.bytes";

    final FlushedEvents flushed;

    private final Wire.Plan plan;
    private final Lanes lanes;
    private final OwnCounters ownCounters;
    private final Map<String, Probe> byName = new HashMap<>();
    private final List<String> counters;
    private final int stride;
    private final Queue<Buffer> buffers = new ConcurrentLinkedQueue<>();
    private final @Nullable Buffer global;
    private volatile boolean disabled;

    ProbeEvents(Wire.Plan plan, Lanes lanes, OwnCounters ownCounters, WritableFolders places) {
        this.plan = plan;
        this.lanes = lanes;
        this.ownCounters = ownCounters;
        counters = plan.getProbesList().stream()
                .flatMap(probe -> probe.getCountersList().stream())
                .distinct()
                .toList();
        stride = HEAD + counters.size();
        flushed = new FlushedEvents(
                lanes.shares.probeEvents, plan.getBuffering().getToFile() ? places : null, this::encode);
        for (Wire.Probe probe : plan.getProbesList()) {
            byName.put(probe.getName(), new Probe(byName.size(), probe));
        }
        global = plan.getBuffering().getGlobal() ? new Buffer(null) : null;
        if (global != null) {
            buffers.add(global);
        }
    }

    @Override
    public @Nullable Object enter(Hook hook, Object name, @Nullable Object detail, int number) {
        Probe probe = Objects.requireNonNull(byName.get((String) name), "a probe of an earlier plan");
        if (hook == Hook.PROBE_AT_EXIT) {
            return probe;
        }
        probe.fire();
        return null;
    }

    /** One event of the specification. */
    final class Probe {
        private final int number;
        private final boolean traced;
        private final int[] slots;
        private final LongAdder count = new LongAdder();

        Probe(int number, Wire.Probe probe) {
            this.number = number;
            traced = probe.getTraced();
            slots = probe.getCountersList().stream().mapToInt(counters::indexOf).toArray();
        }

        void fire() {
            count.increment();
            if (traced && disabled) {
                lanes.losses.add(Losses.Cause.DISABLED);
            } else if (traced) {
                ThreadLane lane = lanes.current();
                if (lane.events == null) {
                    lane.events = new OfThread(lane);
                }
                lane.events.trace(this);
            }
        }
    }

    /** What one platform thread needs to trace without allocating. */
    final class OfThread {
        private final Buffer buffer;
        private final LongSupplier[] readers =
                counters.stream().map(ownCounters::open).toArray(LongSupplier[]::new);
        private final long[] event = new long[stride];
        private final int allocationSlot = counters.indexOf(ALLOCATION);

        /** The buffers that this thread allocated, which are not the application's doing. */
        private long ownBytes;

        /** It may be made by a virtual thread, but its readers are the carrier's. */
        OfThread(ThreadLane lane) {
            buffer = global == null ? new Buffer(lane) : global;
            if (global == null) {
                buffers.add(buffer);
            }
        }

        void trace(Probe probe) {
            if (Thread.currentThread() != Carrier.current()) {
                traceVirtual(probe);
                return;
            }
            event[0] = probe.number;
            event[2] = Carrier.idOf(Thread.currentThread());
            for (int i = 0; i < probe.slots.length; i++) {
                long value = readers[probe.slots[i]].getAsLong();
                event[HEAD + i] = probe.slots[i] == allocationSlot && value >= 0 ? value - ownBytes : value;
            }
            event[1] = System.nanoTime();
            ownBytes += buffer.add(event);
        }

        /** Its carrier's counters are not its own, and it may lose the carrier while it waits for the buffer. */
        private void traceVirtual(Probe probe) {
            long[] own = new long[stride];
            Arrays.fill(own, -1);
            own[0] = probe.number;
            own[1] = System.nanoTime();
            own[2] = Carrier.idOf(Thread.currentThread());
            buffer.add(own);
        }
    }

    /** With thread ownership only the draining thread ever contends for its lock, and only to copy. */
    private final class Buffer {
        private static final int FIRST_EVENTS = 256;
        private static final int ARRAY_HEADER_BYTES = 16;

        private final @Nullable ThreadLane owner;
        private long[] words = new long[0];
        private int used;

        Buffer(@Nullable ThreadLane owner) {
            this.owner = owner;
        }

        /** Returns the bytes that it allocated. */
        synchronized long add(long[] event) {
            long[] before = words;
            if (used == words.length && !makeRoom()) {
                lanes.losses.add(disabled ? Losses.Cause.DISABLED : Losses.Cause.EVENT);
                return 0;
            }
            System.arraycopy(event, 0, words, used, stride);
            used += stride;
            return words == before ? 0 : ARRAY_HEADER_BYTES + (long) Long.BYTES * words.length;
        }

        private boolean makeRoom() {
            int capacity = plan.getBuffering().getEvents() * stride;
            int larger = Math.min(capacity, Math.max(FIRST_EVENTS * stride, 2 * words.length));
            if (larger > words.length && flushed.reserve(larger - words.length)) {
                words = Arrays.copyOf(words, larger);
                return true;
            }
            int nextWords = words.length == capacity && !flushed.isCrowded()
                    ? capacity
                    : Math.min(capacity, FIRST_EVENTS * stride);
            Wire.Buffering.Overflow overflow = plan.getBuffering().getOverflow();
            if (overflow == Wire.Buffering.Overflow.FLUSH && used > 0 && flushed.offer(words, nextWords)) {
                words = new long[nextWords];
                used = 0;
                return true;
            }
            if (overflow == Wire.Buffering.Overflow.DISABLE) {
                disabled = true;
            }
            return false;
        }

        synchronized long[] take(boolean forGood) {
            long[] taken = Arrays.copyOf(words, used);
            used = 0;
            if (forGood || flushed.isCrowded()) {
                flushed.release(words.length);
                words = new long[0];
            }
            return taken;
        }
    }

    void read(Gauges out) {
        byName.forEach((name, probe) -> out.total("application.probes", name, (double) probe.count.sum()));
    }

    void drainTo(Wire.Batch.Builder batch) throws IOException {
        for (Iterator<Buffer> all = buffers.iterator(); all.hasNext(); ) {
            Buffer buffer = all.next();
            boolean ended = buffer.owner != null && buffer.owner.hasEnded();
            long[] words = buffer.take(ended);
            if (words.length > 0) {
                batch.addTraced(encode(words));
            }
            if (ended) {
                all.remove();
            }
        }
        flushed.drainTo(batch);
    }

    private Wire.Traced encode(long[] words) {
        Wire.Traced.Builder traced = Wire.Traced.newBuilder();
        for (int at = 0; at < words.length; at += stride) {
            int probe = (int) words[at];
            traced.addProbes(probe).addTimeNanos(words[at + 1]).addThreads(words[at + 2]);
            for (int i = 0; i < plan.getProbes(probe).getCountersCount(); i++) {
                traced.addCounters(words[at + HEAD + i]);
            }
        }
        return traced.build();
    }
}
