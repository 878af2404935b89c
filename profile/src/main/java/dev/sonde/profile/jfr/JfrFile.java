package dev.sonde.profile.jfr;

import dev.sonde.common.InputException;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a file of chunks, one at a time. The profile's time starts with the first. */
public final class JfrFile {
    public static final String MAGIC = "FLR\0";

    /** Two samplers in one JVM start within this of each other. */
    private static final long START_TOLERANCE_NANOS = 1_000_000_000;

    private final Path file;
    private final JfrDecoder decoder;
    private final Set<String> warnings = new LinkedHashSet<>();
    private long chunks;
    private long startEpochNanos;
    private long endEpochNanos;

    private JfrFile(Path file, KnownSettings known) {
        this.file = file;
        this.decoder = new JfrDecoder(known);
    }

    /** Takes the content of the file, decompressed, in a stream that supports mark. */
    public static ProfileInfo read(Path file, InputStream content, ProfileSink sink) throws IOException {
        return read(file, content, KnownSettings.NONE, sink);
    }

    /** The same for a file of whose sampler something is known. */
    public static ProfileInfo read(Path file, InputStream content, KnownSettings known, ProfileSink sink)
            throws IOException {
        try (ChunkStore store = new ChunkStore(file, content)) {
            return new JfrFile(file, known).readAll(store, sink);
        }
    }

    private ProfileInfo readAll(ChunkStore store, ProfileSink sink) throws IOException {
        JfrDecoder.Listener listener = listener(sink);
        for (byte[] head = store.head(); head.length > 0; head = store.head()) {
            long position = store.position();
            try {
                if (!readChunk(head, store, listener)) {
                    leaveOutRest(position);
                    break;
                }
            } catch (DamagedChunkException e) {
                throw new InputException(
                        file + " is a JFR recording that cannot be read at byte " + (position + e.offset()) + ": "
                                + e.getMessage() + ". Copy or record it again.",
                        e);
            }
        }
        List<String> all = new ArrayList<>(warnings);
        all.addAll(decoder.warnings());
        return new ProfileInfo(
                "jfr",
                startEpochNanos,
                endEpochNanos - startEpochNanos,
                decoder.events(),
                decoder.environment(),
                Map.of(),
                all);
    }

    private boolean readChunk(byte[] head, ChunkStore store, JfrDecoder.Listener listener) throws IOException {
        if (head.length < ChunkHeader.BYTES || !ChunkHeader.startsChunk(head)) {
            return false;
        }
        ChunkHeader header = ChunkHeader.parse(head);
        Cursor.Source source = header.readable() ? store.take(header.size()) : null;
        if (source == null) {
            return false;
        }
        if (chunks++ == 0) {
            startEpochNanos = header.startEpochNanos();
        }
        endEpochNanos = Math.max(endEpochNanos, header.endEpochNanos());
        if (header.startEpochNanos() < startEpochNanos - START_TOLERANCE_NANOS) {
            warnings.add("Some chunks are older than the first, and their samples are placed at time 0."
                    + " Join recordings oldest first to filter by time.");
        }
        if (!header.closed()) {
            warnings.add("A chunk was still being written, and is read up to its last flush.");
        }
        decoder.decode(header, source, listener);
        return true;
    }

    private void leaveOutRest(long position) {
        if (chunks == 0) {
            throw new InputException(file + " is a JFR recording whose first chunk, at byte 0, is unfinished or cut"
                    + " off. Stop or dump the recording, then copy it again.");
        }
        warnings.add("The recording is unfinished or cut off: everything from byte " + position
                + " on is left out, and the whole chunks before it are read.");
    }

    private JfrDecoder.Listener listener(ProfileSink sink) {
        return new JfrDecoder.Listener() {
            @Override
            public boolean wants(Event event) {
                return sink.wants(event);
            }

            @Override
            public void sample(JfrSample sample) {
                sink.sample(new Sample(
                        sample.event(),
                        sample.stack(),
                        sample.thread().name(),
                        sample.tag(),
                        Math.max(0, sample.time().epochNanos() - startEpochNanos),
                        sample.time().spanNanos(),
                        sample.count(),
                        sample.value()));
            }
        };
    }
}
