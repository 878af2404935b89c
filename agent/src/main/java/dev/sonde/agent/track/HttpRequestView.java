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
            case NETTY -> call(call(request, "headers"), "get", Protocol.REQUEST_HEADER);
            default -> call(call(request, "getRequestHeaders"), "getFirst", Protocol.REQUEST_HEADER);
        };
        try {
            return value == null ? 0 : Long.parseLong(value.toString());
        } catch (NumberFormatException e) {
            return 0;
        }
    }

    String method() throws ReflectiveOperationException {
        return String.valueOf(call(
                request,
                switch (server) {
                    case JDK_HTTP -> "getRequestMethod";
                    case NETTY -> "method";
                    default -> "getMethod";
                }));
    }

    String path() throws ReflectiveOperationException {
        return String.valueOf(
                switch (server) {
                    case SERVLET -> call(request, "getRequestURI");
                    case JETTY -> call(call(request, "getHttpURI"), "getPath");
                    case NETTY -> pathOf(String.valueOf(call(request, "uri")));
                    default -> call(call(request, "getRequestURI"), "getRawPath");
                });
    }

    /** Netty gives the target of the request line as it came, with its query and perhaps with an origin. */
    private static String pathOf(String target) {
        int query = target.indexOf('?');
        String path = query < 0 ? target : target.substring(0, query);
        int start = path.startsWith("/") ? 0 : path.indexOf('/', path.indexOf("//") + 2);
        return start < 0 ? "/" : path.substring(start);
    }
}
