package dev.sonde.agent.sample;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a sampler has for its next drain. It closes a file that is no longer written once its chunks have been read. */
final class PendingChunks implements AutoCloseable {
    private List<ChunkFile.Chunk> chunks = new ArrayList<>();
    private String gap = "";
    private Map<Long, Long> threadCpuNanos = new HashMap<>();
    private final List<ChunkFile> ended = new ArrayList<>();
    private final List<ChunkFile> handedOut = new ArrayList<>();

    void add(ChunkFile.Chunk chunk) {
        chunks.add(chunk);
    }

    void addCpuTimes(Map<Long, Long> nanosByThread) {
        nanosByThread.forEach((thread, nanos) -> threadCpuNanos.merge(thread, nanos, Long::sum));
    }

    /** Notes that some time has no chunk. The first cause is kept. */
    void miss(String cause) {
        gap = gap.isEmpty() ? cause : gap;
    }

    void miss(Throwable cause) {
        miss(FailureReasons.of(cause));
    }

    void ended(ChunkFile file) {
        ended.add(file);
    }

    /** Call it when a drain begins, since the last one's chunks are then no longer needed. */
    void closeHandedOut() {
        handedOut.forEach(ChunkFile::close);
        handedOut.clear();
    }

    Chunks handOut() {
        Chunks result = new Chunks(chunks, gap, threadCpuNanos);
        threadCpuNanos = new HashMap<>();
        chunks = new ArrayList<>();
        gap = "";
        handedOut.addAll(ended);
        ended.clear();
        return result;
    }

    @Override
    public void close() {
        handOut();
        closeHandedOut();
    }
}
