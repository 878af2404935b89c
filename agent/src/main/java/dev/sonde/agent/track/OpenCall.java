package dev.sonde.agent.track;

import org.jspecify.annotations.Nullable;

/** An outcall that waits for its answer. Those of one Netty connection are a list, oldest first. */
final class OpenCall {
    /** With its call, and the execution that it keeps alive. */
    static final int BYTES = 200;

    final Outcalls.Call call;

    /** Its HTTP/2 stream, or 0. */
    int stream;

    /** Of the last head of an HTTP/1 response. */
    int status;

    @Nullable
    OpenCall next;

    OpenCall(Outcalls.Call call, int stream) {
        this.call = call;
        this.stream = stream;
    }
}
