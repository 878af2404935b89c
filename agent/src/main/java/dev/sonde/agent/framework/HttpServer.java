package dev.sonde.agent.framework;

import dev.sonde.agent.hook.Hook;
import org.jspecify.annotations.Nullable;

/** A server that has one object for each request, which its hooks can reach from the request's head to its answer. */
public abstract class HttpServer extends Framework {
    /** In place of a status: the connection closed first. */
    public static final int CLOSED = 0;

    /** In place of a status: it could not be read. */
    public static final int NO_STATUS = -1;

    /** In place of a status: the server handles the request again as another one, which is the one that counts. */
    public static final int REPEATED = -2;

    /** Reads the detail of {@link Hook#REQUEST}, or without one the request itself. */
    public final HeadReader head;

    HttpServer(HeadReader head) {
        this.head = head;
    }

    /** The object that stands for the request, given a hook's subject. Null passes the hook over. */
    public @Nullable Object request(Hook hook, Object subject) {
        return subject;
    }

    /** False for a later dispatch of a request whose beginning was not seen, as after an attach. */
    public boolean isNew(Object request) {
        return true;
    }

    /** The status of the request's answer. */
    public abstract int status(Object request);

    /** The status of a request that ends with {@link Hook#REQUEST_CLOSED}. */
    public int statusOfClosed(@Nullable Object detail) {
        return CLOSED;
    }
}
