package dev.sonde.benchmarks.cost;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a thread is for, told from the 15 characters of its name that the kernel keeps. */
enum ThreadKind {
    REQUESTS("Requests", "HTTP-Dispatcher|http-nio|reactor-http|boundedElastic|parallel-|ForkJoinPool|VirtualThread"),
    COMPILERS("Compilers", "C[12] CompilerThre|Sweeper"),
    GARBAGE_COLLECTOR("GC", "GC Thread|G1 "),
    /** Pyroscope's agent uploads from a thread without a name. */
    AGENT("Agent", "sonde-|JFR |Async-profiler|Timer-async|Pyroscope|OkHttp|Okio|Thread-"),
    VM("VM thread", "VM Thread"),
    /** Not a thread of the host's. */
    TOOL("Tool", Pattern.quote(CpuReading.TOOL)),
    OTHER("Other", "");

    final String label;
    private final Pattern start;

    ThreadKind(String label, String start) {
        this.label = label;
        this.start = Pattern.compile(start);
    }

    static ThreadKind of(String name) {
        return Stream.of(values())
                .filter(kind -> kind.start.matcher(name).lookingAt())
                .findFirst()
                .orElseThrow();
    }

    boolean isHost() {
        return this != TOOL;
    }
}
