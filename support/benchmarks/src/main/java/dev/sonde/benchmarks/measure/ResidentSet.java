package dev.sonde.benchmarks.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The memory that a running process occupies. */
public final class ResidentSet {
    private ResidentSet() {}

    public static long bytesOf(long pid) throws IOException {
        String kibibytes = Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
                .filter(line -> line.startsWith("VmRSS"))
                .findFirst()
                .orElseThrow();
        return 1024 * Long.parseLong(kibibytes.replaceAll("\\D", ""));
    }
}
