package dev.sonde.agent.meter;

import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the sources have read since the last batch. */
final class Readings {
    final Set<String> given = new HashSet<>();
    final Map<String, String> causes = new HashMap<>();
    final Sheet process = new Sheet(this, 0, "", false);

    /** The stretch that the present reading covers. It is empty for a source's first. */
    long fromNanos;

    long untilNanos;
    long batch;

    private final Set<String> wanted;
    private final List<Wire.Track.Builder> tracks = new ArrayList<>();
    private final Map<String, Sheet> parts = new HashMap<>();

    Readings(Collection<String> wanted) {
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

    Sheet part(String name) {
        return name.isEmpty() ? process : parts.computeIfAbsent(name, absent -> new Sheet(this, 0, name, true));
    }

    /** For a thread that was born since the first reading, all that it has done counts. */
    Sheet thread(long id, String name) {
        return new Sheet(this, id, name, !isFirst());
    }

    Wire.Track.Builder begin() {
        Wire.Track.Builder track = Wire.Track.newBuilder();
        tracks.add(track);
        return track;
    }

    void drainTo(Wire.Batch.Builder out) {
        tracks.forEach(out::addTracks);
        tracks.clear();
        batch++;
    }
}
