package dev.sonde.benchmarks.layers;

import dev.sonde.examples.Warehouse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;

/** Runs the warehouse for at most ten minutes, and keeps the number of its transactions in the file that it is given. */
public final class CountingWarehouse {
    private CountingWarehouse() {}

    public static void main(String[] args) throws IOException, SQLException {
        Warehouse warehouse = new Warehouse(DriverManager.getConnection("jdbc:h2:mem:warehouse"));
        ByteBuffer shared = map(Path.of(args[0]))
                .putLong(Long.BYTES, ProcessHandle.current().pid());
        long end = System.nanoTime() + TimeUnit.MINUTES.toNanos(10);
        for (long done = 1; System.nanoTime() - end < 0; done++) {
            warehouse.transaction();
            shared.putLong(0, done);
        }
    }

    /** The count, and then the process id. */
    static ByteBuffer map(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return channel.map(FileChannel.MapMode.READ_WRITE, 0, 2 * Long.BYTES);
        }
    }
}
