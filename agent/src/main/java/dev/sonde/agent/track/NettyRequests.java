package dev.sonde.agent.track;

import dev.sonde.agent.framework.Grpc;
import dev.sonde.agent.framework.HttpServer;
import dev.sonde.agent.framework.Netty;
import dev.sonde.agent.framework.NettyTypes;
import dev.sonde.agent.hook.Hook;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Matches the messages and frames of a Netty connection with its open requests. Those are a list, oldest first: HTTP/1
 * answers them in that order, and HTTP/2 names each by its stream. A connection's hooks all run on its event loop.
 */
final class NettyRequests implements HookHandler {
    private static final int HTTP1 = 0;

    private final InboundRequests requests;
    private final HandOverTracker handOvers;

    /** A client's connections pass the same hooks. Null if their calls are not timed. */
    private final @Nullable NettyCalls calls;

    NettyRequests(InboundRequests requests, HandOverTracker handOvers, @Nullable NettyCalls calls) {
        this.calls = calls;
        this.requests = requests;
        this.handOvers = handOvers;
    }

    @Override
    public @Nullable Object enter(Hook hook, Object subject, @Nullable Object detail, int number) {
        if (calls != null) {
            calls.enter(hook, subject, detail, number);
        }
        switch (hook) {
            case NETTY_READ -> {
                boolean decoded = NettyTypes.is(detail, NettyTypes.REQUEST | NettyTypes.CONTENT)
                        && NettyTypes.is(Netty.HANDLER.get(subject), NettyTypes.REQUEST_DECODER)
                        && Netty.runsIn(subject);
                return decoded && detail != null ? read(pipelineOf(subject), detail) : null;
            }
            case NETTY_WRITE -> write(subject, detail);
            case NETTY_NEXT -> {
                return join(find(pipelineOf(Netty.contextOf(subject)), HTTP1));
            }
            case NETTY_CLOSED -> {
                for (InboundRequest open = requests.open.take(subject); open != null; open = open.next) {
                    requests.end(open, HttpServer.CLOSED);
                }
            }
            case HTTP2_HEADERS -> {
                return readHeaders(pipelineOf(subject), number >>> 1, detail);
            }
            case HTTP2_DATA -> {
                return join(find(pipelineOf(subject), number >>> 1));
            }
            case HTTP2_WRITE -> writeFrame(pipelineOf(subject), number >>> 1, detail, (number & 1) != 0);
            case HTTP2_RESET -> reset(pipelineOf(subject), number);
            default -> throw new IllegalArgumentException(hook.name());
        }
        return null;
    }

    static Object pipelineOf(@Nullable Object context) {
        return Objects.requireNonNull(Netty.PIPELINE.get(context), "Netty's context has no pipeline");
    }

    private @Nullable Object read(Object pipeline, Object message) {
        return NettyTypes.is(message, NettyTypes.REQUEST)
                ? append(pipeline, HTTP1, requests.begin(Netty.HTTP1, message))
                : join(newest(pipeline));
    }

    private void write(Object context, @Nullable Object message) {
        if (message == null || !NettyTypes.is(message, NettyTypes.RESPONSE | NettyTypes.LAST_CONTENT)) {
            return;
        }
        Object pipeline = pipelineOf(context);
        InboundRequest request = find(pipeline, HTTP1);
        if (request == null) {
            return;
        }
        if (NettyTypes.is(message, NettyTypes.RESPONSE)) {
            request.status = Netty.HTTP1_STATUS.number(message);
        }
        if (Netty.upgradesToHttp2(message, request.status)) {
            request.stream = Netty.UPGRADED_STREAM;
        } else if (Netty.endsAnswer(message, request.status)) {
            remove(pipeline, request);
            requests.answered(request, request.status);
        }
    }

    /** Headers without a method are trailers, or the answer to a client. */
    private @Nullable Object readHeaders(Object pipeline, int stream, @Nullable Object headers) {
        InboundRequest known = find(pipeline, stream);
        Object method =
                known == null && !Grpc.isAnswer(headers) ? Netty.HTTP2.method().get(headers) : null;
        if (headers == null || method == null) {
            return join(known);
        }
        String path = Routes.pathOf(Objects.toString(Netty.HTTP2.target().get(headers), "/"));
        boolean grpc = Grpc.isCall(Netty.HTTP2.header(headers, NettyTypes.headerName("content-type", method)), path);
        String header = requests.wantedHeader();
        String wanted = header == null ? null : Netty.HTTP2.header(headers, NettyTypes.headerName(header, method));
        return append(pipeline, stream, requests.begin(grpc ? Grpc.METHOD : method.toString(), path, wanted));
    }

    private void writeFrame(Object pipeline, int stream, @Nullable Object headers, boolean last) {
        InboundRequest request = headers != null || last ? find(pipeline, stream) : null;
        if (request == null) {
            return;
        }
        if (request.method.equals(Grpc.METHOD)) {
            request.status = last && headers instanceof Iterable<?> all ? Grpc.status(all) : HttpServer.NO_STATUS;
        } else if (Netty.HTTP2_STATUS.get(headers) instanceof CharSequence status) {
            request.status = Integer.parseInt(status, 0, status.length(), 10);
        }
        if (last) {
            remove(pipeline, request);
            requests.answered(request, request.status);
        }
    }

    private void reset(Object pipeline, int stream) {
        InboundRequest request = find(pipeline, stream);
        if (request != null) {
            remove(pipeline, request);
            requests.end(request, HttpServer.CLOSED);
        }
    }

    private @Nullable ExecutionSegment join(@Nullable InboundRequest request) {
        return request == null ? null : handOvers.join(request.execution);
    }

    private @Nullable InboundRequest find(Object pipeline, int stream) {
        InboundRequest request = requests.open.find(pipeline);
        while (request != null && request.stream != stream) {
            request = request.next;
        }
        return request;
    }

    private @Nullable InboundRequest newest(Object pipeline) {
        InboundRequest request = requests.open.find(pipeline);
        while (request != null && request.next != null) {
            request = request.next;
        }
        return request;
    }

    private @Nullable InboundRequest append(Object pipeline, int stream, @Nullable InboundRequest request) {
        if (request != null) {
            request.stream = stream;
            InboundRequest newest = newest(pipeline);
            requests.await(request, newest == null ? pipeline : null);
            if (newest != null && request.awaited) {
                newest.next = request;
            }
        }
        return request;
    }

    private void remove(Object pipeline, InboundRequest request) {
        InboundRequest before = requests.open.find(pipeline);
        if (before == request) {
            requests.open.replace(pipeline, request.next);
        } else {
            while (before != null && before.next != request) {
                before = before.next;
            }
            if (before != null) {
                before.next = request.next;
            }
        }
        request.next = null;
    }
}
