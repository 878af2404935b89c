package dev.sonde.agent.resources;

/** Makes the agent's threads. */
public final class AgentThreads {
    private AgentThreads() {}

    /**
     * A thread that keeps neither the host nor any of its class loaders alive, and prints nothing. Starting it throws
     * OutOfMemoryError if the process may have no more threads.
     */
    public static Thread create(String name, Runnable task) {
        Thread thread = new Thread(null, task, "sonde-" + name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(AgentThreads.class.getClassLoader());
        thread.setUncaughtExceptionHandler((failed, failure) -> {});
        return thread;
    }
}
