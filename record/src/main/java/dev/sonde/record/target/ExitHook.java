package dev.sonde.record.target;

/** Runs a clean-up if this JVM exits before the hook is cancelled. */
final class ExitHook {
    private final Thread thread;

    ExitHook(Runnable cleanUp) {
        thread = new Thread(cleanUp, "sonde-clean-up");
        Runtime.getRuntime().addShutdownHook(thread);
    }

    void cancel() {
        try {
            Runtime.getRuntime().removeShutdownHook(thread);
        } catch (IllegalStateException e) {
            // The JVM is exiting, and the hook has started.
        }
    }
}
