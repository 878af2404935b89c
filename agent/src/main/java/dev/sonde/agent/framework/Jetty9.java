package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.Operand.THIS;

import dev.sonde.agent.hook.Hook;

/** Jetty 9 to 11, whose channel serves one request at a time and handles each of its dispatches. */
final class Jetty9 extends HttpServer {
    private final Getter state = Getter.of("getState", "getState");
    private final Getter status = Getter.of("getResponse", "getStatus");

    Jetty9() {
        super(new HeadReader(
                Getter.of("getRequest", "getMethod"),
                Getter.of("getRequest", "getRequestURI"),
                Getter.byName("getRequest", "getHeader")));
        in(
                "jetty/server/HttpChannel",
                around("handle", "\\(\\)Z", Hook.REQUEST, THIS),
                entry("onCompleted", "\\(\\)V", Hook.ANSWERED, THIS),
                entry("recycle", "\\(\\)V", Hook.REQUEST_CLOSED, THIS));
    }

    @Override
    public boolean isNew(Object channel) {
        return !String.valueOf(state.get(channel)).endsWith("WOKEN");
    }

    @Override
    public int status(Object channel) {
        return status.number(channel);
    }
}
