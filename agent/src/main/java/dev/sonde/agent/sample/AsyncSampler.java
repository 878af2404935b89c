package dev.sonde.agent.sample;

import com.google.protobuf.ByteString;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import one.profiler.AsyncProfiler;

/** Samples stacks with async-profiler, on the clock of {@code System.nanoTime} so that samples join spans exactly. */
final class AsyncSampler implements Sampler {
    /** Past this the sampler restarts on an empty file, which loses a few milliseconds of samples. */
    private static final long MAX_FILE_BYTES = 64 << 20;

    /** Leaves out system properties, JVM arguments and the other events that are not samples. */
    private static final String SAMPLES_ONLY = "jfropts=31";

    private static volatile boolean loaded;

    private final AsyncProfiler profiler;
    private final Path file;
    private final String startCommand;
    private long sentBytes;

    AsyncSampler(Wire.Plan plan, Path dir) throws IOException {
        profiler = load();
        file = Files.createTempFile(dir, "samples", ".jfr");
        StringBuilder command = new StringBuilder("start,jfr,clock=monotonic,loglevel=none," + SAMPLES_ONLY);
        if (plan.getCpuIntervalNanos() > 0) {
            command.append(",event=cpu,interval=").append(plan.getCpuIntervalNanos());
        }
        if (plan.getWallIntervalNanos() > 0) {
            command.append(",wall=").append(plan.getWallIntervalNanos());
        }
        if (plan.getAllocIntervalBytes() > 0) {
            command.append(",alloc=").append(plan.getAllocIntervalBytes());
        }
        if (plan.getLockIntervalNanos() > 0) {
            command.append(",lock=").append(plan.getLockIntervalNanos());
        }
        startCommand = command.append(",file=").append(file).toString();
        try {
            profiler.execute(startCommand);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(file);
            throw e;
        }
    }

    @Override
    public ByteString drain(boolean last) throws IOException {
        boolean restart = sentBytes > MAX_FILE_BYTES;
        profiler.execute(restart ? "stop,loglevel=none" : "dump,jfr,loglevel=none");
        ByteString chunks = ByteString.copyFrom(Chunks.read(file, sentBytes));
        sentBytes += chunks.size();
        if (restart) {
            sentBytes = 0;
            profiler.execute(startCommand);
        }
        return chunks;
    }

    /** Two copies in one process would take each other's signals. */
    private static AsyncProfiler load() throws IOException {
        Path maps = Path.of("/proc/self/maps");
        if (!loaded
                && Files.exists(maps)
                && Files.readString(maps, StandardCharsets.ISO_8859_1).contains("libasyncProfiler")) {
            throw new IOException("this JVM has another copy of async-profiler");
        }
        AsyncProfiler instance = AsyncProfiler.getInstance();
        loaded = true;
        return instance;
    }

    @Override
    public long ticks() {
        return System.nanoTime();
    }

    @Override
    public void close() throws IOException {
        try {
            profiler.execute("stop,loglevel=none");
        } finally {
            Files.deleteIfExists(file);
        }
    }
}
