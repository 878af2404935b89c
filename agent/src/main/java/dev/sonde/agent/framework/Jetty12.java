package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.Operand.THIS;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import org.jspecify.annotations.Nullable;

/** Jetty 12, where a request ends when the callback that came with it is completed. */
final class Jetty12 extends HttpServer {
    private final Getter code = Getter.of("getCode");
    private final Getter status = Getter.of("_request", "_httpChannelState", "_response", "getStatus");

    Jetty12() {
        super(new HeadReader(
                Getter.of("getMethod"), Getter.of("getHttpURI", "getPath"), Getter.byName("getHeaders", "get")));
        in(
                "jetty/server/Server",
                around("handle", "\\(L[^;]*/Request;L[^;]*/Response;L[^;]*/Callback;\\)Z", Hook.REQUEST, parameter(2))
                        .with(parameter(0)));
        in(
                "jetty/server/internal/HttpChannelState$ChannelCallback",
                entry("succeeded", "\\(\\)V", Hook.ANSWERED, THIS),
                entry("failed", ANY, Hook.REQUEST_CLOSED, THIS).with(parameter(0)));
    }

    /** Jetty sends 200 where the handler has set nothing. */
    @Override
    public int status(Object callback) {
        int given = status.number(callback);
        return given == 0 ? 200 : given;
    }

    /** Jetty answers a failed callback with an error page, unless the client has gone. */
    @Override
    public int statusOfClosed(@Nullable Object failure) {
        if (failure != null && failure.getClass().getName().endsWith("EofException")) {
            return CLOSED;
        }
        int given = code.number(failure);
        return given >= 400 && given < 600 ? given : 500;
    }
}
