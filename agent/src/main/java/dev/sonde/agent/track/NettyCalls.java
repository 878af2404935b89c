package dev.sonde.agent.track;

import dev.sonde.agent.framework.Grpc;
import dev.sonde.agent.framework.Netty;
import dev.sonde.agent.framework.NettyTypes;
import dev.sonde.agent.hook.Hook;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Times the HTTP calls of any client on Netty, from when a request is encoded until its answer's end is decoded, its stream
 * is reset or its connection closes. A connection's hooks all run on its event loop.
 */
final class NettyCalls {
    private static final int HTTP1 = 0;

    private final Outcalls outcalls;
    private final OpenCalls open;

    NettyCalls(Outcalls outcalls, OpenCalls open) {
        this.outcalls = outcalls;
        this.open = open;
    }

    void enter(Hook hook, Object subject, @Nullable Object detail, int number) {
        boolean writes = hook == Hook.NETTY_WRITE || hook == Hook.HTTP2_WRITE;
        if (writes ? detail == null : open.isEmpty()) {
            return;
        }
        switch (hook) {
            case NETTY_WRITE -> write(subject, detail);
            case HTTP2_WRITE -> writeHeaders(subject, number >>> 1, detail);
            case NETTY_READ -> read(subject, detail);
            case NETTY_CLOSED -> open.endAll(subject);
            case HTTP2_RESET -> open.end(NettyRequests.pipelineOf(subject), number);
            case HTTP2_HEADERS, HTTP2_DATA -> {
                if ((number & 1) != 0) {
                    open.end(NettyRequests.pipelineOf(subject), number >>> 1);
                }
            }
            default -> {}
        }
    }

    /** A tunnel through a proxy is part of connecting. */
    private void write(Object context, @Nullable Object request) {
        if (request == null || !NettyTypes.is(request, NettyTypes.REQUEST)) {
            return;
        }
        String method = Netty.HTTP1.method().text(request);
        String target = Netty.HTTP1.target().text(request);
        if (method != null && target != null && !method.equals("CONNECT")) {
            String url = urlOf(Netty.HTTP1.header(request, "Host"), target);
            open.add(NettyRequests.pipelineOf(context), HTTP1, outcalls.beginAwaited(method, url));
        }
    }

    private static String urlOf(@Nullable String host, String target) {
        return target.startsWith("/") ? String.join("", "http://", Objects.toString(host, ""), target) : target;
    }

    private void read(Object context, @Nullable Object message) {
        if (message == null
                || !NettyTypes.is(message, NettyTypes.RESPONSE | NettyTypes.LAST_CONTENT)
                || !NettyTypes.is(Netty.HANDLER.get(context), NettyTypes.RESPONSE_DECODER)
                || !Netty.runsIn(context)) {
            return;
        }
        Object pipeline = NettyRequests.pipelineOf(context);
        OpenCall call = open.find(pipeline, HTTP1);
        if (call == null) {
            return;
        }
        if (NettyTypes.is(message, NettyTypes.RESPONSE)) {
            call.status = Netty.HTTP1_STATUS.number(message);
        }
        if (Netty.upgradesToHttp2(message, call.status)) {
            call.stream = Netty.UPGRADED_STREAM;
        } else if (Netty.endsAnswer(message, call.status)) {
            open.end(pipeline, HTTP1);
        }
    }

    /** Headers without a method are trailers, or a server's answer. The calls of grpc-java have hooks of their own. */
    private void writeHeaders(Object context, int stream, @Nullable Object headers) {
        Object method = Grpc.isOutgoing(headers) ? null : Netty.HTTP2.method().get(headers);
        String target = method == null ? null : Netty.HTTP2.target().text(headers);
        if (headers == null || method == null || target == null) {
            return;
        }
        Object pipeline = NettyRequests.pipelineOf(context);
        // In older versions, one of the hooked methods calls the other.
        if (open.find(pipeline, stream) == null) {
            Outcalls.Call call = Grpc.isCall(
                            Netty.HTTP2.header(headers, NettyTypes.headerName("content-type", method)), target)
                    ? outcalls.beginAwaited(outcalls.grpcMethod(target.substring(1)))
                    : outcalls.beginAwaited(method.toString(), urlOf(Netty.HTTP2_AUTHORITY.text(headers), target));
            open.add(pipeline, stream, call);
        }
    }
}
