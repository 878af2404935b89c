package dev.sonde.benchmarks.jfr;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import one.profiler.AsyncProfiler;

/** Records javac as it compiles a folder over and over: a real program with deep and varied stacks. */
public final class CompilerLoad {
    private CompilerLoad() {}

    /** Takes the recording, its least size in bytes, the sources, and a folder for the classes. */
    public static void main(String[] args) throws IOException {
        Path recording = Path.of(args[0]);
        List<String> options = new ArrayList<>(
                List.of("-proc:none", "-nowarn", "-cp", System.getProperty("java.class.path"), "-d", args[3]));
        try (Stream<Path> files = Files.walk(Path.of(args[2]))) {
            files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(options::add);
        }
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        AsyncProfiler profiler = AsyncProfiler.getInstance();
        profiler.execute("start,event=cpu,interval=100us,jfr,chunktime=5s,file=" + recording);
        while (Files.size(recording) < Long.parseLong(args[1])) {
            if (javac.run(System.out, System.err, options.toArray(new String[0])) != 0) {
                throw new IOException("The sources do not compile.");
            }
        }
        profiler.execute("stop");
    }
}
