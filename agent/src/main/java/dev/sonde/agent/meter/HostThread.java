package dev.sonde.agent.meter;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One thread as the kernel knows it. */
final class HostThread {
    private static final Pattern COLLECTOR =
            Pattern.compile("VM Thread|GC Thread|G1 |[ZX](Worker|Driver|Director)|Shenandoah");
    private static final Pattern COMPILER = Pattern.compile("(C[12]|JVMCI.*) ?Compiler|JVMCI");
    private static final Pattern AGENT = Pattern.compile("sonde-|JFR |Async-profiler|Timer-async");

    final int tid;
    final MetricGroup metrics;

    /** Null unless it is kept open. */
    private @Nullable KernelFile schedstat;

    long cpuNanos;

    /** The end of the last tick in which it ran. */
    long ranUntilNanos;

    /** A new thread has its parent's name for a moment, and no Java id yet. */
    int triesToName = 3;

    /** The metric that its CPU time belongs to as well, or empty. */
    String role = "";

    HostThread(int tid, MetricGroup metrics, boolean keepFileOpen) {
        this.tid = tid;
        this.metrics = metrics;
        this.schedstat = keepFileOpen ? new KernelFile(folder().resolve("schedstat"), true) : null;
    }

    private Path folder() {
        return ThreadTable.TASKS.resolve(Integer.toString(tid));
    }

    KernelFile read(String file) throws IOException {
        return new KernelFile(folder().resolve(file), false).read();
    }

    KernelFile readSchedstat() throws IOException {
        return schedstat == null ? read("schedstat") : schedstat.read();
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

    boolean isAgent() {
        return role.equals("vm.agent.cpu");
    }
}
