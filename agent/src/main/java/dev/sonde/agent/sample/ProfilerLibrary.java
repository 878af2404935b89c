package dev.sonde.agent.sample;

import dev.sonde.agent.resources.ScratchFolder;
import dev.sonde.agent.resources.WritableFolders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import one.profiler.AsyncProfiler;
import org.jspecify.annotations.Nullable;

/** Loads async-profiler's native library, which has to be unpacked into a file first. */
final class ProfilerLibrary {
    /** The largest of its builds has 1 MB. */
    private static final long LIBRARY_BYTES = 2 << 20;

    private static final String FILE = "libasyncProfiler.so";

    private static @Nullable AsyncProfiler loaded;

    private ProfilerLibrary() {}

    static synchronized AsyncProfiler load(WritableFolders places) throws IOException {
        if (loaded != null) {
            return loaded;
        }
        if (hasAnotherCopy()) {
            throw new IOException("this JVM has another copy of async-profiler");
        }
        String firstCause = null;
        for (Path place : places.withRoom(LIBRARY_BYTES)) {
            try (ScratchFolder scratch = ScratchFolder.in(place)) {
                loaded = loadFrom(scratch.path());
                return loaded;
            } catch (IOException | IllegalStateException | UnsatisfiedLinkError fullOrNoexec) {
                firstCause = firstCause == null ? fullOrNoexec.getMessage() : firstCause;
            }
        }
        throw new IOException(firstCause);
    }

    /** Two copies in one process would take each other's signals. */
    private static boolean hasAnotherCopy() throws IOException {
        Path maps = Path.of("/proc/self/maps");
        if (!Files.exists(maps)) {
            return false;
        }
        try (Stream<String> lines = Files.lines(maps, StandardCharsets.ISO_8859_1)) {
            return lines.anyMatch(line -> line.contains("libasyncProfiler"));
        }
    }

    /**
     * Unless the user has told async-profiler where its library is or goes, it is unpacked here. Its own unpacking would
     * start the JDK's security providers; see {@link dev.sonde.agent.resources.PrivateFiles}.
     */
    private static AsyncProfiler loadFrom(Path folder) throws IOException {
        String processor = System.getProperty("os.arch", "").replaceFirst("amd64|x86_64", "x64");
        String platform = System.getProperty("os.name", "").startsWith("Mac")
                ? "macos"
                : "linux-" + processor.replace("aarch", "arm");
        try (InputStream library = AsyncProfiler.class.getResourceAsStream("/" + platform + "/" + FILE)) {
            if (library == null
                    || System.getProperty("one.profiler.libraryPath") != null
                    || System.getProperty("one.profiler.extractPath") != null) {
                return AsyncProfiler.getInstance();
            }
            Path file = folder.resolve(FILE);
            Files.copy(library, file);
            return AsyncProfiler.getInstance(file.toAbsolutePath().toString());
        }
    }
}
