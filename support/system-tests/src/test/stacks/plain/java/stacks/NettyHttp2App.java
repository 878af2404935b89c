package stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import io.netty.handler.codec.http2.Http2MultiplexHandler;

/** Netty alone, with HTTP/2 by prior knowledge. The handler sees frames, and never a message of HTTP/1.1. */
public final class NettyHttp2App extends SimpleChannelInboundHandler<Http2HeadersFrame> {
    public static void main(String[] args) {
        ChannelHandler eachStream = NettyApp.initializer(() -> new ChannelHandler[] {new NettyHttp2App()});
        NettyApp.serve(() ->
                new ChannelHandler[] {Http2FrameCodecBuilder.forServer().build(), new Http2MultiplexHandler(eachStream)
                });
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Http2HeadersFrame head) {
        Work.later(head.headers().path().toString()).thenAccept(text -> {
            context.write(new DefaultHttp2HeadersFrame(new DefaultHttp2Headers().status("200")));
            context.writeAndFlush(new DefaultHttp2DataFrame(Unpooled.copiedBuffer(text, UTF_8), true));
        });
    }
}
