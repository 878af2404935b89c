package dev.sonde.wire.meter;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One thread as the kernel knows it. */
public final class HostThread {
    private static final Pattern COLLECTOR =
            Pattern.compile("VM Thread|GC Thread|G1 |[ZX](Worker|Driver|Director)|Shenandoah");
    private static final Pattern COMPILER = Pattern.compile("(C[12]|JVMCI.*) ?Compiler|JVMCI");
    private static final Pattern AGENT = Pattern.compile("sonde-|JFR |Async-profiler|Timer-async");

    public final int tid;
    public final MetricGroup metrics;

    /** Null unless it is kept open. */
    private @Nullable KernelFile schedstat;

    /** Null unless it is known as one. */
    @Nullable
    KnownThread java;

    long cpuNanos;

    /** Its CPU time when its stat file was last read. */
    long statAtCpuNanos;

    /** The end of the last tick in which it ran. */
    public long ranUntilNanos;

    int triesToName = ThreadTable.TRIES_TO_NAME;

    /** The metric that its CPU time belongs to as well, or empty. */
    String role = "";

    private final Path tasks;

    HostThread(Path tasks, int tid, MetricGroup metrics, boolean keepFileOpen) {
        this.tasks = tasks;
        this.tid = tid;
        this.metrics = metrics;
        this.schedstat = keepFileOpen ? new KernelFile(folder().resolve("schedstat"), true) : null;
    }

    private Path folder() {
        return tasks.resolve(Integer.toString(tid));
    }

    KernelFile read(String file) throws IOException {
        return new KernelFile(folder().resolve(file), false).read();
    }

    KernelFile readSchedstat() throws IOException {
        return schedstat == null ? read("schedstat") : schedstat.read();
    }

    /** The JVM and the kernel report the same CPU time, and the rest of the account changes only when that does. */
    boolean isKnownIdle(long tickNanos) {
        long known = java == null ? -1 : java.cpuNanosAt(tickNanos);
        return known > 0 && known <= cpuNanos;
    }

    /** A file of a living thread cannot be read either when the host is out of descriptors. */
    boolean hasEnded() {
        return !Files.exists(folder());
    }

    /** Returns whether it had a file open. */
    boolean closeFile() {
        KernelFile open = schedstat;
        schedstat = null;
        if (open != null) {
            open.close();
        }
        return open != null;
    }

    void name(String name) {
        metrics.part = name;
        role = AGENT.matcher(name).lookingAt()
                ? "vm.agent.cpu"
                : COLLECTOR.matcher(name).lookingAt()
                        ? "vm.gc.cpu"
                        : COMPILER.matcher(name).lookingAt() ? "vm.compile.time" : "";
    }

    public boolean isAgent() {
        return role.equals("vm.agent.cpu");
    }
}
