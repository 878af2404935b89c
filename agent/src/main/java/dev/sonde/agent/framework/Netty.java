package dev.sonde.agent.framework;

import static dev.sonde.agent.hook.HookPoint.ANY;
import static dev.sonde.agent.hook.HookPoint.around;
import static dev.sonde.agent.hook.HookPoint.entry;
import static dev.sonde.agent.hook.Operand.THIS;
import static dev.sonde.agent.hook.Operand.numberAndFlag;
import static dev.sonde.agent.hook.Operand.parameter;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import org.jspecify.annotations.Nullable;

/**
 * Netty 4, and so Reactor Netty, Vert.x, Quarkus, Micronaut and gRPC. Requests are followed at its codecs, beneath all of
 * those. Its pipeline stands for a connection.
 */
public final class Netty extends Framework {
    /** RFC 7540, 3.2: the answer to a request that is upgraded to HTTP/2 follows on this stream. */
    public static final int UPGRADED_STREAM = 1;

    public static final HeadReader HTTP1 =
            new HeadReader(Getter.of("method"), Getter.of("uri"), Getter.byName("headers", "get"));
    public static final HeadReader HTTP2 = new HeadReader(Getter.of("method"), Getter.of("path"), Getter.byName("get"));
    public static final Getter PIPELINE = Getter.of("pipeline");
    public static final Getter HANDLER = Getter.of("handler");
    public static final Getter HTTP1_STATUS = Getter.of("status", "code");
    public static final Getter HTTP2_STATUS = Getter.of("status");
    public static final Getter HTTP2_AUTHORITY = Getter.of("authority");

    private static final Getter IN_OWN_THREAD = Getter.of("executor", "inEventLoop");
    private static final Getter VERTX_CONTEXT = Getter.of("chctx");
    private static final Getter REACTOR_CONTEXT = Getter.of("ctx");

    Netty() {
        in(
                "netty/channel/AbstractChannelHandlerContext",
                around("fireChannelRead", ANY, Hook.NETTY_READ, THIS).with(parameter(0)));
        in("netty/channel/DefaultChannelPipeline", entry("fireChannelInactive", ANY, Hook.NETTY_CLOSED, THIS));
        in(
                "netty/handler/codec/http/HttpObjectEncoder",
                entry("encode", ANY, Hook.NETTY_WRITE, parameter(0)).with(parameter(1)));
        in(
                "netty/handler/codec/http2/DefaultHttp2ConnectionDecoder$FrameReadListener",
                around("onHeadersRead", ".*;ISZIZ\\)V", Hook.HTTP2_HEADERS, parameter(0))
                        .with(parameter(2))
                        .numbered(numberAndFlag(1, 7)),
                around("onDataRead", ANY, Hook.HTTP2_DATA, parameter(0)).numbered(numberAndFlag(1, 4)),
                entry("onRstStreamRead", ANY, Hook.HTTP2_RESET, parameter(0)).numbered(parameter(1)));
        in(
                "netty/handler/codec/http2/DefaultHttp2ConnectionEncoder",
                entry("writeHeaders", ".*;IZL.*", Hook.HTTP2_WRITE, parameter(0))
                        .with(parameter(2))
                        .numbered(numberAndFlag(1, 4)),
                entry("writeHeaders", ".*;ISZIZL.*", Hook.HTTP2_WRITE, parameter(0))
                        .with(parameter(2))
                        .numbered(numberAndFlag(1, 7)),
                entry("writeData", ANY, Hook.HTTP2_WRITE, parameter(0)).numbered(numberAndFlag(1, 4)));
        in(
                "netty/handler/codec/http2/Http2ConnectionHandler",
                entry("resetStream", ANY, Hook.HTTP2_RESET, parameter(0)).numbered(parameter(1)));
        // Vert.x holds back even a request that was not pipelined, if it comes before a worker has reported the last.
        HookPoint next = around("handleNext", ANY, Hook.NETTY_NEXT, THIS);
        in("vertx/core/http/impl/Http1xServerConnection", next);
        in("vertx/core/http/impl/http1/Http1ServerConnection", next);
        in("reactor/netty/http/server/HttpTrafficHandler", around("run", ANY, Hook.NETTY_NEXT, THIS));
    }

    /** False where Netty 4.2 passes a message on a second time, in the thread of a next handler that has its own. */
    public static boolean runsIn(Object context) {
        return !(IN_OWN_THREAD.get(context) instanceof Boolean own) || own;
    }

    /** The context of the subject of {@link Hook#NETTY_NEXT}. */
    public static @Nullable Object contextOf(Object handler) {
        Object context = VERTX_CONTEXT.get(handler);
        return context == null ? REACTOR_CONTEXT.get(handler) : context;
    }

    /** Whether this part of an HTTP/1 response, with that status, has the answer follow over HTTP/2. */
    public static boolean upgradesToHttp2(Object message, int status) {
        return status == 101 && "h2c".equalsIgnoreCase(HTTP1.header(message, "Upgrade"));
    }

    /** Whether it is the last part of the answer. After a status of 1xx another response follows, except for a switch of protocols. */
    public static boolean endsAnswer(Object message, int status) {
        return status == 101 || (NettyTypes.is(message, NettyTypes.LAST_CONTENT) && status / 100 != 1);
    }
}
