package dev.sonde.agent.meter;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** One thread as the kernel knows it. */
final class HostThread {
    private static final Pattern COLLECTOR =
            Pattern.compile("VM Thread|GC Thread|G1 |[ZX](Worker|Driver|Director)|Shenandoah");
    private static final Pattern COMPILER = Pattern.compile("(C[12]|JVMCI.*) ?Compiler|JVMCI");
    private static final Pattern AGENT = Pattern.compile("sonde-|JFR |Async-profiler|Timer-async");

    final int tid;
    final Path folder;
    final Sheet sheet;
    final KernelFile schedstat;

    long cpuNanos;

    /** The end of the last tick in which it ran. */
    long ranUntilNanos;

    /** A new thread has its parent's name for a moment, and no Java id yet. */
    int triesToName = 3;

    /** The metric that its CPU time belongs to as well, or empty. */
    String role = "";

    HostThread(int tid, Path folder, Sheet sheet, boolean keepFileOpen) {
        this.tid = tid;
        this.folder = folder;
        this.sheet = sheet;
        this.schedstat = new KernelFile(folder.resolve("schedstat"), keepFileOpen);
    }

    void name(String name) {
        sheet.part = name;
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
