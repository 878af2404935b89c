package dev.sonde.agent.framework;

import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How gRPC uses HTTP/2. Its requests are followed as any other of Netty's. */
public final class Grpc {
    /** Stands in a use case's name where an HTTP request has its method. */
    public static final String METHOD = "gRPC";

    private static final Pattern PATH = Pattern.compile("/[\\w.]{1,200}/\\w{1,80}");

    private Grpc() {}

    public static boolean isCall(@Nullable String contentType, String path) {
        return contentType != null
                && contentType.startsWith("application/grpc")
                && PATH.matcher(path).matches();
    }

    /** Whether a gRPC client has read these headers. They throw when asked for a method. */
    public static boolean isAnswer(@Nullable Object headers) {
        return headers != null && headers.getClass().getName().endsWith("GrpcHttp2ResponseHeaders");
    }

    /** Whether grpc-java is writing these headers. */
    public static boolean isOutgoing(@Nullable Object headers) {
        return headers != null && headers.getClass().getName().endsWith("GrpcHttp2OutboundHeaders");
    }

    /** The HTTP status of the same class as the one in these trailers, or -1 if they have none. */
    public static int status(Iterable<?> trailers) {
        for (Object header : trailers) {
            if (header instanceof Map.Entry<?, ?> entry
                    && entry.getKey() instanceof CharSequence name
                    && "grpc-status".contentEquals(name)) {
                // The classes are those that google/rpc/code.proto gives for each code.
                return switch (String.valueOf(entry.getValue())) {
                    case "0" -> 200;
                    case "1", "3", "5", "6", "7", "8", "9", "10", "11", "16" -> 400;
                    default -> 500;
                };
            }
        }
        return HttpServer.NO_STATUS;
    }
}
