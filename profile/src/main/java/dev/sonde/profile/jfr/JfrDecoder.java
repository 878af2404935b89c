package dev.sonde.profile.jfr;

import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decodes a sequence of chunks. It keeps the samplers' settings from one to the next, in bounded memory. */
public final class JfrDecoder {
    /** Receives the samples of a chunk in the order of the file, which is not that of time. */
    public interface Listener {
        void sample(JfrSample sample);

        default boolean wants(Event event) {
            return true;
        }
    }

    private static final List<Event> USUAL_ORDER = List.of(Event.CPU, Event.WALL, Event.ALLOC, Event.LOCK);

    private final Set<Event> events = new LinkedHashSet<>();
    private final KnownMethods methods = new KnownMethods();
    private final JfrEnvironment environment = new JfrEnvironment();
    private final JfrWarnings caveats;
    private final SamplerSettings settings;
    private final Weights weights;

    public JfrDecoder() {
        this(KnownSettings.NONE);
    }

    public JfrDecoder(KnownSettings known) {
        caveats = new JfrWarnings(known.bySonde());
        settings = new SamplerSettings(known, caveats);
        weights = new Weights(settings, caveats);
    }

    /**
     * Decodes the one or more whole chunks between the buffer's position and its limit, and leaves both as they are.
     *
     * @throws DamagedChunkException if they are anything else
     */
    public void decode(ByteBuffer chunks, Listener listener) {
        for (int start = chunks.position(); start < chunks.limit(); ) {
            ByteBuffer rest = chunks.slice(start, chunks.limit() - start);
            byte[] head = new byte[Math.min(ChunkHeader.BYTES, rest.limit())];
            rest.get(0, head);
            ChunkHeader header = ChunkHeader.parse(head);
            if (!header.readable() || header.size() > rest.limit()) {
                throw new DamagedChunkException("a chunk is unfinished", 0);
            }
            decode(header, (offset, into, length) -> rest.get((int) offset, into, 0, length), listener);
            start += (int) header.size();
        }
    }

    /** The events that had samples so far, wanted or not, with the usual default first. */
    public List<Event> events() {
        Set<Event> ordered = new LinkedHashSet<>(USUAL_ORDER);
        ordered.retainAll(events);
        ordered.addAll(events);
        return List.copyOf(ordered);
    }

    /** Under the keys of {@link ProfileInfo}, with secrets masked. */
    public Map<String, String> environment() {
        return environment.facts();
    }

    public List<String> warnings() {
        return caveats.sentences();
    }

    /** Takes several passes, since settings and spans may follow the samples that they apply to. */
    void decode(ChunkHeader header, Cursor.Source source, Listener listener) {
        Chunk chunk = new Chunk(header, source);
        Tags tags = new Tags();
        Set<String> occurring = new HashSet<>();
        long end = chunk.walk(type -> {
            occurring.add(type.name);
            return contextAction(chunk, type, tags);
        });
        if (end < header.size()) {
            caveats.damaged(end, header.size());
        }
        if (occurring.contains("jdk.DataLoss")) {
            caveats.dataLost();
        }
        weights.enter(chunk, occurring, listener);
        StackResolver stacks = new StackResolver(chunk, settings, methods);
        chunk.walk(new ChunkSamples(chunk, stacks, weights, tags, occurring, events, listener)::action);
        if (!events.isEmpty()) {
            environment.put(ProfileInfo.SAMPLER, chunk.byAsyncProfiler ? "async-profiler" : "flight-recorder");
        }
    }

    private @Nullable Runnable contextAction(Chunk chunk, Type type, Tags tags) {
        if (type.name.equals("jdk.ActiveSetting")) {
            settings.forget(chunk.byAsyncProfiler);
            return () -> {
                Type subject = chunk.metadata.find(type.number("id"));
                String eventType = subject == null ? "" : subject.name;
                settings.put(chunk.byAsyncProfiler, eventType, type.text("name"), type.text("value"));
            };
        }
        if (type.name.equals("profiler.Span")) {
            return () -> {
                long start = type.number("startTime");
                String tag = chunk.constants.strings.getOrDefault(type.number("tag"), "");
                tags.add(type.number("eventThread"), start, start + type.number("duration"), tag);
            };
        }
        return JfrEnvironment.EVENT_TYPES.contains(type.name) ? () -> environment.add(type) : null;
    }
}
