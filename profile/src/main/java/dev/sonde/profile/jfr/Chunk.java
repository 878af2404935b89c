package dev.sonde.profile.jfr;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One chunk with its types and constants read, ready to have its events walked. */
final class Chunk {
    /** Runs when an event's fields have been read into its type. */
    private record Handler(Type type, Runnable action) {}

    final ChunkHeader header;
    final Metadata metadata;
    final Constants constants;
    final boolean byAsyncProfiler;
    private final Cursor in;

    Chunk(ChunkHeader header, Cursor.Source source) {
        this.header = header;
        in = new Cursor(source, header.size());
        metadata = new Metadata(in, header.metadataOffset());
        constants = new Constants(in, metadata, header);
        // Every JDK declares its garbage collections, whether or not it records them.
        byAsyncProfiler = metadata.types().stream().noneMatch(type -> type.name.equals("jdk.GarbageCollection"));
    }

    /**
     * Reads the events that have an action, in the order of the file.
     *
     * @param actions asked once for each type that occurs; null passes its events over
     * @return the offset of an event with an impossible size, after which none can be found; else the chunk's size
     */
    long walk(Function<Type, @Nullable Runnable> actions) {
        Map<Long, @Nullable Handler> handlers = new HashMap<>();
        Handler handler = null;
        long handledType = 0;
        long offset = ChunkHeader.BYTES;
        while (offset < header.size()) {
            in.seek(offset);
            long size = in.readNumber();
            if (size <= in.position() - offset || size > header.size() - offset) {
                break;
            }
            long typeId = in.readNumber();
            if (typeId != handledType) {
                handledType = typeId;
                handler = handler(typeId, handlers, actions);
            }
            offset += size;
            if (handler != null) {
                handler.type.read(in, constants.strings);
                if (in.position() > offset) {
                    throw in.damaged("an event is longer than it says");
                }
                handler.action.run();
            }
        }
        return offset;
    }

    private @Nullable Handler handler(
            long typeId, Map<Long, @Nullable Handler> handlers, Function<Type, @Nullable Runnable> actions) {
        Handler handler = handlers.get(typeId);
        if (handler == null && !handlers.containsKey(typeId)) {
            // 0 and 1 are the metadata and the constants, whatever else a chunk declares under those ids.
            Type type = typeId == 0 || typeId == 1 ? null : metadata.find(typeId);
            if (type != null) {
                Runnable action = actions.apply(type);
                handler = action == null ? null : new Handler(type, action);
                handlers.put(typeId, handler);
            }
        }
        return handler;
    }
}
