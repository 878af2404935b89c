package dev.sonde.benchmarks.measure;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** The native library of the release that the agent holds, for {@code -agentpath}. */
public final class AsyncProfilerLibrary {
    private static final String NAME = "libasyncProfiler.so";

    private AsyncProfilerLibrary() {}

    public static Path in(Path folder) throws IOException {
        Path library = folder.resolve(NAME);
        String platform = System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
        try (FileSystem jar = FileSystems.newFileSystem(Checkout.home(one.profiler.AsyncProfiler.class))) {
            return Files.exists(library) ? library : Files.copy(jar.getPath(platform, NAME), library);
        }
    }
}
