package dev.sonde.agent.track;

import static dev.sonde.agent.track.Reflection.call;

import dev.sonde.agent.weave.Hook;
import dev.sonde.wire.Protocol;

/** Reads a server's request object by reflection, since its classes belong to the host and may be shaded. */
record HttpRequestView(Hook server, Object request) {
    /** The number in Sonde's own header, or 0. */
    long requestNumber() throws ReflectiveOperationException {
        Object value = switch (server) {
            case SERVLET -> call(request, "getHeader", Protocol.REQUEST_HEADER);
            case JETTY -> call(call(request, "getHeaders"), "get", Protocol.REQUEST_HEADER);
            default -> call(call(request, "getRequestHeaders"), "getFirst", Protocol.REQUEST_HEADER);
        };
        try {
            return value == null ? 0 : Long.parseLong(value.toString());
        } catch (NumberFormatException e) {
            return 0;
        }
    }

    String method() throws ReflectiveOperationException {
        return String.valueOf(call(request, server == Hook.JDK_HTTP ? "getRequestMethod" : "getMethod"));
    }

    String path() throws ReflectiveOperationException {
        return String.valueOf(
                switch (server) {
                    case SERVLET -> call(request, "getRequestURI");
                    case JETTY -> call(call(request, "getHttpURI"), "getPath");
                    default -> call(call(request, "getRequestURI"), "getRawPath");
                });
    }
}
