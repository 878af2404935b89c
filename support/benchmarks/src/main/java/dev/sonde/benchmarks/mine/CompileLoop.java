package dev.sonde.benchmarks.mine;

import dev.sonde.benchmarks.programs.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Compiles the sources jar that it is given over and over, for at most five minutes. */
public final class CompileLoop {
    private CompileLoop() {}

    public static void main(String[] args) throws IOException {
        long end = System.nanoTime() + TimeUnit.MINUTES.toNanos(5);
        try (Compilation compilation = new Compilation(Path.of(args[0]), "/")) {
            while (System.nanoTime() - end < 0) {
                compilation.run();
            }
        }
    }
}
