package dev.sonde.agent.meter;

import dev.sonde.wire.meter.KernelFile;
import dev.sonde.wire.meter.MetricSource;
import dev.sonde.wire.meter.PendingReadings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Resident memory, and its part beyond the heap. The agent reads it, since both must be of the same moment. */
final class ResidentMemory implements MetricSource {
    private final KernelFile status = new KernelFile(Path.of("/proc/self/status"), true);

    @Override
    public List<String> metrics() {
        return List.of("os.memory.resident", "native.memory.other");
    }

    @Override
    public void read(PendingReadings out) throws IOException {
        double resident = 1024 * status.read().after("VmRSS:", 0);
        out.process.value("os.memory.resident", resident);
        out.process.value(
                "native.memory.other",
                Math.max(0, resident - (double) Runtime.getRuntime().totalMemory()));
    }

    @Override
    public void close() {
        status.close();
    }
}
