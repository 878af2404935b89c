package dev.sonde.wire.meter;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** What the sources have read since the last batch. They and the state of each thread stay within a share of the heap. */
public final class PendingReadings {
    /** Upper estimates, from the sizes of the objects: what is kept for a thread, a track, and one reading in a track. */
    private static final int THREAD_BYTES = 800;

    private static final int TRACK_BYTES = 340;
    private static final int ENTRY_BYTES = 24;
    private static final int BUFFER_BYTES = 4096;

    final Set<String> given = new HashSet<>();
    public final Map<String, String> causes = new HashMap<>();
    public final MetricGroup process = new MetricGroup(this, 0, "", false);

    /** The stretch that the present reading covers. It is empty for a source's first. */
    public long fromNanos;

    public long untilNanos;

    /** The readings of single threads that were left out since the last batch. */
    private long refused;

    private long waitingBytes;
    private int threads;
    private final long maxBytes;
    private final List<MetricGroup.Series> withTracks = new ArrayList<>();

    private final Set<String> wanted;
    private final Queue<Track> tracks = new ArrayDeque<>();
    private final Map<String, MetricGroup> parts = new HashMap<>();

    PendingReadings(Collection<String> wanted, long maxBytes) {
        this.maxBytes = maxBytes;
        this.wanted = new HashSet<>(wanted);
    }

    public boolean wants(String metric) {
        return wanted.contains(metric);
    }

    boolean wantsAny(List<String> metrics) {
        return !Collections.disjoint(wanted, metrics);
    }

    public boolean isFirst() {
        return fromNanos == untilNanos;
    }

    public MetricGroup part(String name) {
        return name.isEmpty() ? process : parts.computeIfAbsent(name, absent -> new MetricGroup(this, 0, name, true));
    }

    /** For a thread that was born since the first reading, all that it has done counts. */
    public MetricGroup thread(long id, String name) {
        return new MetricGroup(this, id, name, !isFirst());
    }

    /** A source calls this before it keeps anything for each thread. Throws if that would not fit. */
    public void requireRoomForThreads(int count) throws IOException {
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

    /** Counts a thread's name that waits for the next batch. */
    public void countWaitingName() {
        waitingBytes += TRACK_BYTES;
    }

    /** Whether a batch should come now, while single threads still have room for a few ticks. */
    boolean isCrowded() {
        return waitingBytes >= roomBytes() / 2;
    }

    /** No tick should then be read until the next batch. The next reading covers their time too. */
    boolean isFull() {
        return waitingBytes >= roomBytes();
    }

    void begin(MetricGroup.Series series, Track track) {
        tracks.add(track);
        withTracks.add(series);
        series.track = track;
        waitingBytes += TRACK_BYTES;
    }

    void extend(Track track, long lengthNanos, double value) {
        track.add(lengthNanos, value);
        waitingBytes += ENTRY_BYTES;
    }

    void drainTo(Wire.Batch.Builder out) throws IOException {
        for (MetricGroup.Series series : withTracks) {
            series.track = null;
        }
        withTracks.clear();
        if (!tracks.isEmpty()) {
            out.addPacked(pack());
        }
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

    /** Each track is let go once it is written, so that the heap does not hold them twice. */
    private ByteString pack() throws IOException {
        ByteString.Output bytes = ByteString.newOutput(BUFFER_BYTES);
        try (OutputStream zipped = new StoringGzip(bytes)) {
            CodedOutputStream coded = CodedOutputStream.newInstance(zipped, BUFFER_BYTES);
            for (Track track = tracks.poll(); track != null; track = tracks.poll()) {
                track.writeTo(coded);
            }
            coded.flush();
        }
        return bytes.toByteString();
    }

    /** The bytes leave the host at once, so compressing them would only take its time. */
    private static final class StoringGzip extends GZIPOutputStream {
        StoringGzip(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES);
            def.setLevel(Deflater.NO_COMPRESSION);
        }
    }
}
