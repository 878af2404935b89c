package dev.sonde.agent.sample;

import dev.sonde.agent.meter.Allocated;
import dev.sonde.agent.resources.FreeSpace;
import dev.sonde.agent.resources.ProcessCpu;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.Wire;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import one.profiler.AsyncProfiler;
import org.jspecify.annotations.Nullable;

/**
 * Samples stacks with async-profiler, on the clock of {@code System.nanoTime} so that samples join spans exactly. It ignores
 * a write that fails, so a full disk costs only samples. Each drain starts it again if it has had to stop.
 */
final class AsyncSampler implements Sampler {
    /**
     * The sampler keeps its stacks in native memory, at up to three times their size in the file, until it starts again on
     * an empty one. That loses the time which each thread has run since its last sample, so the file may grow with the
     * number of threads, up to this.
     */
    private static final long MAX_FILE_BYTES = 16 << 20;

    /** The file's limit grows by this for each thread, counting no fewer than a plain JVM has. */
    private static final long FILE_BYTES_A_THREAD = 64 << 10;

    private static final int FEWEST_THREADS = 32;

    /** A folder needs room for a few seconds of a large application's samples. */
    private static final long LEAST_ROOM_BYTES = 4 << 20;

    /** With less free space than one of its buffers, a write may have been cut short. */
    private static final long FULL_BYTES = 64 << 10;

    private final AsyncProfiler profiler;
    private final WritableFolders places;
    private final Wire.Plan plan;
    private final boolean prefersTimers;
    private final AllocationInterval allocation;
    private final BusyClock busy = new BusyClock();
    private final PerfDescriptors descriptors = new PerfDescriptors();
    private final PendingChunks pending = new PendingChunks();
    private final ThreadClocks clocks = new ThreadClocks(new File("/proc/self/task"));

    /** The kernel's counter that is sampled in place of the plan's events, or empty. */
    private String counter = "";

    private long counterInterval;
    private boolean paused;
    private boolean byTimers;

    /** Null while the sampler does not run. */
    private @Nullable ChunkFile file;

    AsyncSampler(Wire.Plan plan, boolean kernelFrames, WritableFolders places) throws IOException {
        profiler = ProfilerLibrary.load(places);
        this.places = places;
        this.plan = plan;
        prefersTimers = !kernelFrames && ProfilerCommand.timersSuffice(profiler, plan);
        allocation = new AllocationInterval(plan.getAllocIntervalBytes(), plan.getAllocSamplesPerSecond());
        // The rate is taken from here, so that the first drain can widen the interval.
        adaptsAllocation();
        start();
    }

    /** Notes what its samples stand for. */
    void describe(Wire.Started.Builder started) {
        long timerNanos = ProfilerCommand.timer(plan).sampleNanos();
        started.setTimerSampleNanos(timerNanos)
                .setCpuSampleNanos(byTimers ? timerNanos : plan.getCpuIntervalNanos())
                .setStackDepth(ProfilerCommand.STACK_DEPTH);
    }

    private String command(Path path) throws IOException {
        boolean perfEvents = !prefersTimers && descriptors.allowPerfEvents();
        if (counter.isEmpty()) {
            byTimers = !perfEvents || !ProfilerCommand.offersPerfEvents(profiler);
            return ProfilerCommand.planned(plan, allocation.bytes(), !byTimers, path);
        }
        if (!perfEvents) {
            throw new IOException("it takes a file descriptor for each thread, and the JVM has too few to spare");
        }
        return ProfilerCommand.single(counter, counterInterval, path);
    }

    private void start() throws IOException {
        ChunkFile next = new ChunkFile(places.withRoom(LEAST_ROOM_BYTES).get(0));
        try {
            profiler.execute(command(next.path));
            file = next;
        } finally {
            if (file == null) {
                next.close();
            }
        }
        next.unlink();
        // What ran before has no samples to stand for it.
        cpuTimes();
    }

    /** Perf events need no correction, nor does a search, which fits its samples to each request's own CPU time. */
    private Map<Long, Long> cpuTimes() {
        return byTimers && counter.isEmpty() && !plan.getTraceExecutions() ? clocks.advance() : Map.of();
    }

    @Override
    public synchronized Chunks drain(boolean last) {
        pending.closeHandedOut();
        ChunkFile current = file;
        if (current == null && !paused) {
            // It stopped after the last drain began, or has failed to start since. A failure now says why.
            tryStart(last);
            pending.miss("the sampler had stopped");
        } else if (current != null && !last && mustStartAgain(current)) {
            stop();
            tryStart(false);
        } else if (current != null && !take("dump,jfr,loglevel=none", current)) {
            stop();
            tryStart(last);
        }
        return pending.handOut();
    }

    private boolean mustStartAgain(ChunkFile current) {
        long maxBytes =
                Math.min(MAX_FILE_BYTES, FILE_BYTES_A_THREAD * Math.max(FEWEST_THREADS, PerfDescriptors.threads()));
        return isOverLimit(current, maxBytes)
                || descriptors.haveOutgrownTheirShare()
                || (counter.isEmpty() && adaptsAllocation());
    }

    private boolean adaptsAllocation() {
        return allocation.adapts()
                && allocation.adapt(Allocated.ever(), busy.advance(System.nanoTime(), ProcessCpu.nanos()));
    }

    private static boolean isOverLimit(ChunkFile current, long maxBytes) {
        try {
            // Half of what a start needs, so that a folder which barely has that is not left at once.
            return current.size() > maxBytes || FreeSpace.spare(current.folder) < LEAST_ROOM_BYTES / 2;
        } catch (IOException e) {
            return true;
        }
    }

    private void tryStart(boolean hostExits) {
        try {
            if (!hostExits) {
                start();
            }
        } catch (IOException | RuntimeException e) {
            pending.miss(e);
        }
    }

    /** Runs a command that ends the present chunk, and returns whether that chunk could be had. */
    private boolean take(String command, ChunkFile from) {
        try {
            profiler.execute(command);
            if (FreeSpace.free(from.folder) < FULL_BYTES) {
                throw new IOException("the disk of the sampler's file was full");
            }
            List<ChunkFile.Chunk> finished = from.takeFinished();
            if (finished.isEmpty()) {
                throw new IOException("the sampler could not write its file");
            }
            finished.forEach(pending::add);
            pending.addCpuTimes(cpuTimes());
            return true;
        } catch (IOException | RuntimeException e) {
            pending.miss(e);
            return false;
        }
    }

    private void stop() {
        ChunkFile current = file;
        if (current != null) {
            file = null;
            pending.ended(current);
            take("stop,loglevel=none", current);
        }
    }

    @Override
    public synchronized void keepWithinLimits() {
        // A drain starts again on a new file, at half this size or less, and without a gap. So nobody has drained for a
        // while.
        if (file != null && isOverLimit(file, 2 * MAX_FILE_BYTES)) {
            stop();
            pending.miss("the sampler's file had reached its limit, or its disk was nearly full");
        }
    }

    @Override
    public synchronized void pause() {
        paused = true;
        stop();
    }

    @Override
    public synchronized String resume(String event, long interval) {
        counter = event;
        counterInterval = interval;
        if (event.isEmpty()) {
            paused = false;
            tryStart(false);
            return "";
        }
        try {
            start();
            paused = false;
            return "";
        } catch (IOException e) {
            return String.valueOf(e.getMessage());
        } catch (IllegalStateException | IllegalArgumentException refused) {
            return "the kernel or the processor does not offer it to this user";
        }
    }

    @Override
    public long ticks() {
        return System.nanoTime();
    }

    @Override
    public synchronized void close() {
        pause();
        pending.close();
    }
}
