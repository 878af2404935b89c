package dev.sonde.benchmarks.measure;

import java.io.PrintStream;
import java.util.List;

/** One published measurement. */
public interface Benchmark {
    /** Its arguments and what it measures, in one line. */
    String usage();

    /** Prints what it measured, and returns whether that meets the targets. */
    boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception;
}
