package dev.sonde.benchmarks.programs;

import dev.sonde.benchmarks.measure.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Renders pages. The fault is two busy processes for each processor. */
final class BusyNeighbours implements Program {
    @Override
    public void operation(boolean faulty) {
        MarkdownPages.render();
    }

    @Override
    public void meanwhile(BooleanSupplier faulty) throws IOException, InterruptedException {
        List<ChildProcess> neighbours = new ArrayList<>();
        try {
            for (int i = 0; i < 2 * Runtime.getRuntime().availableProcessors(); i++) {
                neighbours.add(
                        ChildProcess.start(List.of("timeout", "30", "sha256sum", "/dev/zero"), Path.of("/dev/null")));
            }
            while (faulty.getAsBoolean()) {
                Thread.sleep(20);
            }
        } finally {
            neighbours.forEach(ChildProcess::close);
        }
    }
}
