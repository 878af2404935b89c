package dev.sonde.agent.meter;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the sources have read since the last batch. They and the state of each thread stay within a share of the heap. */
final class PendingReadings {
    /** Upper estimates, from the sizes of the objects: what is kept for a thread, a track, and one reading in a track. */
    private static final int THREAD_BYTES = 800;

    private static final int TRACK_BYTES = 340;
    private static final int ENTRY_BYTES = 24;

    final Set<String> given = new HashSet<>();
    final Map<String, String> causes = new HashMap<>();
    final MetricGroup process = new MetricGroup(this, 0, "", false);

    /** The stretch that the present reading covers. It is empty for a source's first. */
    long fromNanos;

    long untilNanos;

    /** The readings of single threads that were left out since the last batch. */
    private long refused;

    private long waitingBytes;
    private int threads;
    private final long maxBytes;
    private final List<MetricGroup.Series> withTracks = new ArrayList<>();

    private final Set<String> wanted;
    private final List<Wire.Track.Builder> tracks = new ArrayList<>();
    private final Map<String, MetricGroup> parts = new HashMap<>();

    PendingReadings(Collection<String> wanted) {
        this(wanted, HeapBudget.SAMPLING_BYTES);
    }

    PendingReadings(Collection<String> wanted, long maxBytes) {
        this.maxBytes = maxBytes;
        this.wanted = new HashSet<>(wanted);
    }

    boolean wants(String metric) {
        return wanted.contains(metric);
    }

    boolean wantsAny(List<String> metrics) {
        return !Collections.disjoint(wanted, metrics);
    }

    boolean isFirst() {
        return fromNanos == untilNanos;
    }

    MetricGroup part(String name) {
        return name.isEmpty() ? process : parts.computeIfAbsent(name, absent -> new MetricGroup(this, 0, name, true));
    }

    /** For a thread that was born since the first reading, all that it has done counts. */
    MetricGroup thread(long id, String name) {
        return new MetricGroup(this, id, name, !isFirst());
    }

    /** A source calls this before it keeps anything for each thread. Throws if that would not fit. */
    void requireRoomForThreads(int count) throws IOException {
        long most = maxBytes * 3 / 4 / THREAD_BYTES;
        if (count > most) {
            throw new IOException("the agent's share of this heap holds the accounts of only " + most + " threads");
        }
        threads = count;
    }

    private long roomBytes() {
        return maxBytes - (long) threads * THREAD_BYTES;
    }

    /** Single threads get two thirds of the room, so that the process and its use cases are still read at each tick. */
    boolean admitsThreadReading() {
        boolean admitted = waitingBytes < roomBytes() * 2 / 3;
        refused += admitted ? 0 : 1;
        return admitted;
    }

    /** Whether a batch should come now, while single threads still have room for a few ticks. */
    boolean isCrowded() {
        return waitingBytes >= roomBytes() / 2;
    }

    /** No tick should then be read until the next batch. The next reading covers their time too. */
    boolean isFull() {
        return waitingBytes >= roomBytes();
    }

    Wire.Track.Builder begin(MetricGroup.Series series) {
        Wire.Track.Builder track = Wire.Track.newBuilder();
        tracks.add(track);
        withTracks.add(series);
        series.track = track;
        waitingBytes += TRACK_BYTES;
        return track;
    }

    void extend(Wire.Track.Builder track, long lengthNanos, double value) {
        track.addLengthNanos(lengthNanos).addValues(value);
        waitingBytes += ENTRY_BYTES;
    }

    void drainTo(Wire.Batch.Builder out) {
        tracks.forEach(out::addTracks);
        tracks.clear();
        withTracks.forEach(series -> series.track = null);
        withTracks.clear();
        if (refused > 0) {
            out.setEventsLost(true)
                    .putLosses(
                            "readings of single threads are missing, since the agent's share of the heap was used up;"
                                    + " the sums over all threads are whole",
                            refused);
        }
        refused = 0;
        waitingBytes = 0;
    }
}
