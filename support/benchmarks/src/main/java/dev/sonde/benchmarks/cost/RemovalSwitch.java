package dev.sonde.benchmarks.cost;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Runs in the host, inside a copy of the agent. It reads how many parts are removed from a file that the benchmark writes. */
public final class RemovalSwitch {
    static final String FILE_PROPERTY = "benchmark.removal";

    private static final ByteBuffer REMOVED = map();

    private RemovalSwitch() {}

    private static ByteBuffer map() {
        try (FileChannel file = FileChannel.open(Path.of(System.getProperty(FILE_PROPERTY)))) {
            return file.map(FileChannel.MapMode.READ_ONLY, 0, 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static boolean removes(int part) {
        return part < REMOVED.get(0);
    }
}
