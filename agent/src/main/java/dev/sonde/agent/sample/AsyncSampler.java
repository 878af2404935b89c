package dev.sonde.agent.sample;

import com.google.protobuf.ByteString;
import dev.sonde.agent.meter.Allocated;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import one.profiler.AsyncProfiler;
import org.jspecify.annotations.Nullable;

/** Samples stacks with async-profiler, on the clock of {@code System.nanoTime} so that samples join spans exactly. */
final class AsyncSampler implements Sampler {
    /** Past this the sampler restarts on an empty file, which loses a few milliseconds of samples. */
    private static final long MAX_FILE_BYTES = 64 << 20;

    private static volatile boolean loaded;

    private final AsyncProfiler profiler;
    private final Path file;
    private final Wire.Plan plan;
    private final AllocationInterval allocation;
    private long sentBytes;

    /** The command that it runs under, or null during a pause. */
    private @Nullable String running;

    private ByteString held = ByteString.EMPTY;

    AsyncSampler(Wire.Plan plan, Path dir) throws IOException {
        profiler = load(dir);
        file = Files.createTempFile(dir, "samples", ".jfr");
        this.plan = plan;
        allocation = new AllocationInterval(plan.getAllocIntervalBytes(), plan.getAllocSamplesPerSecond());
        try {
            start(planned());
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(file);
            throw e;
        }
    }

    private String planned() {
        return ProfilerCommand.planned(plan, allocation.bytes(), file);
    }

    @Override
    public ByteString drain(boolean last) throws IOException {
        String command = running;
        if (!last
                && allocation.adapts()
                && planned().equals(command)
                && allocation.widen(Allocated.ever(), System.nanoTime())) {
            pause();
            start(planned());
        } else if (command != null && sentBytes > MAX_FILE_BYTES) {
            pause();
            start(command);
        } else if (command != null) {
            take("dump,jfr,loglevel=none");
        }
        ByteString chunks = held;
        held = ByteString.EMPTY;
        return chunks;
    }

    private void take(String command) throws IOException {
        profiler.execute(command);
        ByteString chunks = ByteString.copyFrom(Chunks.read(file, sentBytes));
        sentBytes += chunks.size();
        held = held.concat(chunks);
    }

    private void start(String command) throws IOException {
        profiler.execute(command);
        sentBytes = 0;
        running = command;
    }

    @Override
    public void pause() throws IOException {
        if (running != null) {
            running = null;
            take("stop,loglevel=none");
        }
    }

    @Override
    public String resume(String event, long interval) throws IOException {
        if (event.isEmpty()) {
            start(planned());
            return "";
        }
        try {
            start(ProfilerCommand.single(event, interval, file));
            return "";
        } catch (IllegalStateException | IllegalArgumentException refused) {
            return "the kernel or the processor does not offer it to this user";
        }
    }

    /** Two copies in one process would take each other's signals. */
    static synchronized AsyncProfiler load(Path dir) throws IOException {
        Path maps = Path.of("/proc/self/maps");
        if (!loaded
                && Files.exists(maps)
                && Files.readString(maps, StandardCharsets.ISO_8859_1).contains("libasyncProfiler")) {
            throw new IOException("this JVM has another copy of async-profiler");
        }
        AsyncProfiler instance;
        try {
            instance = AsyncProfiler.getInstance();
        } catch (IllegalStateException | UnsatisfiedLinkError readOnlyOrNoexec) {
            instance = loadFrom(dir);
        }
        loaded = true;
        return instance;
    }

    private static AsyncProfiler loadFrom(Path dir) {
        String property = "one.profiler.extractPath";
        Object own = System.getProperties().putIfAbsent(property, dir.toString());
        try {
            return AsyncProfiler.getInstance();
        } finally {
            if (own == null) {
                System.clearProperty(property);
            }
        }
    }

    @Override
    public long ticks() {
        return System.nanoTime();
    }

    @Override
    public void close() throws IOException {
        try {
            if (running != null) {
                profiler.execute("stop,loglevel=none");
            }
        } finally {
            Files.deleteIfExists(file);
        }
    }
}
