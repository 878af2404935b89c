package dev.sonde.benchmarks.programs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Renders pages. The fault is two busy processes for each processor. */
final class Neighboured implements Program {
    @Override
    public void operation(boolean faulty) {
        MarkdownPages.render();
    }

    @Override
    public void meanwhile(BooleanSupplier faulty) throws IOException, InterruptedException {
        List<Process> neighbours = new ArrayList<>();
        try {
            for (int i = 0; i < 2 * Runtime.getRuntime().availableProcessors(); i++) {
                neighbours.add(new ProcessBuilder("timeout", "30", "sha256sum", "/dev/zero").start());
            }
            while (faulty.getAsBoolean()) {
                Thread.sleep(20);
            }
        } finally {
            neighbours.forEach(Process::destroy);
        }
    }
}
