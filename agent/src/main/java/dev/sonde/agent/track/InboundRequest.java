package dev.sonde.agent.track;

import dev.sonde.agent.framework.HttpServer;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** An HTTP request, from its head until its answer is written. While it waits, it keeps no object of the server alive. */
final class InboundRequest {
    /** The object with its execution, its path and its place in the table of open requests. */
    static final int BYTES = 400;

    /** How sure the name of its execution is. */
    enum Naming {
        FINAL,
        /** From a template that an earlier request had. */
        GUESSED,
        /** Not named yet, so its work counts as outside all use cases. */
        AWAITED
    }

    final RunningExecution execution;
    final String method;
    final String path;

    volatile Naming naming;

    /** The route of an earlier request that fitted its path, if any. */
    @Nullable
    String knownRoute;

    /** What a router that matches in steps has matched so far. */
    RouteTree.@Nullable Node matched;

    /** Null for Netty, and for a servlet container without hooks of its own. */
    @Nullable
    HttpServer server;

    /** The segment in which it began, until that ends. */
    @Nullable
    ExecutionSegment first;

    /** Whether the hook for its answer can find it. */
    boolean awaited;

    /** The server's object for it, and a servlet's response. They are let go of with {@link #first}. */
    @Nullable
    Object hostRequest;

    @Nullable
    Object servletResponse;

    /** Only in Netty, whose event loop alone uses these: the next request of the connection, its stream and its status. */
    @Nullable
    InboundRequest next;

    int stream;
    int status = HttpServer.NO_STATUS;

    private final AtomicBoolean over = new AtomicBoolean();

    InboundRequest(RunningExecution execution, String method, String path, Naming naming) {
        this.execution = execution;
        this.method = method;
        this.path = path;
        this.naming = naming;
    }

    boolean isOver() {
        return over.get();
    }

    /** True for the first caller alone. */
    boolean end() {
        return over.compareAndSet(false, true);
    }
}
