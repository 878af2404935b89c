package dev.sonde.benchmarks.programs;

import java.util.function.BooleanSupplier;

/** A program whose operations {@link ProgramRunner} calls. */
interface Program {
    void operation(boolean faulty) throws Exception;

    default int threads() {
        return 1;
    }

    /** What a thread does between two operations. */
    default void idle(boolean faulty) throws Exception {}

    /** Called again and again, on a thread of its own, while the fault is on. */
    default void meanwhile(BooleanSupplier faulty) throws Exception {
        Thread.sleep(20);
    }
}
