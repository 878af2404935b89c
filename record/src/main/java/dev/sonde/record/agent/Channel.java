package dev.sonde.record.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.common.Durations;
import dev.sonde.common.Setting;
import dev.sonde.common.TargetException;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import dev.sonde.wire.meter.KernelView;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Commands and replies on an agent's socket. For one thread, which must not be interrupted: that closes it. */
final class Channel implements AgentLink {
    private static final int CONNECT_MILLIS = 10_000;
    private static final Duration HELLO_TIMEOUT = Duration.ofSeconds(30);

    private interface Exchange<T> {
        @Nullable
        T run() throws IOException;
    }

    private final SocketChannel socket;
    private final InputStream in;
    private final OutputStream out;

    private final boolean local;

    private Channel(SocketChannel socket, boolean local) {
        this.local = local;
        this.socket = socket;
        this.in = new BufferedInputStream(Channels.newInputStream(socket), 1 << 16);
        this.out = Channels.newOutputStream(socket);
    }

    /** A host whose files the tool can see is read from outside. */
    static AgentLink open(Endpoint endpoint) {
        long askedNanos = System.nanoTime();
        Channel channel;
        try {
            channel = new Channel(
                    endpoint.isLocal() ? SocketChannel.open(endpoint.address()) : connect(endpoint),
                    endpoint.isLocal());
        } catch (IOException e) {
            throw new TargetException(
                    "The agent does not listen at " + endpoint + " (" + e.getMessage()
                            + "). Look for a line that starts with \"sonde:\" in the target's output.",
                    e);
        }
        Wire.Hello hello = channel.readHello(endpoint);
        if (hello.getWrongToken()) {
            channel.close();
            throw new TargetException(
                    "The agent at " + endpoint + " refused the token. Give the one that it was started with.");
        }
        if (hello.getProtocol() < Protocol.VERSION) {
            channel.close();
            throw new TargetException("The target holds the agent of an older Sonde. Restart the target.");
        }
        if (!hello.getRefusal().isEmpty()) {
            channel.close();
            throw new TargetException("The agent refused: " + hello.getRefusal() + ". Try again when that has ended.");
        }
        return channel.local && KernelView.isShared(hello, askedNanos)
                ? new OutsideMeter(channel, Path.of("/"), hello.getProcess())
                : channel;
    }

    private static SocketChannel connect(Endpoint endpoint) throws IOException {
        SocketChannel socket = SocketChannel.open();
        try {
            socket.setOption(StandardSocketOptions.TCP_NODELAY, true)
                    .socket()
                    .connect(endpoint.address(), CONNECT_MILLIS);
            byte[] token = endpoint.token().getBytes(UTF_8);
            socket.write(ByteBuffer.allocate(Short.BYTES + token.length)
                    .putShort((short) token.length)
                    .put(token)
                    .flip());
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private Wire.Hello readHello(Endpoint endpoint) {
        try {
            return within(HELLO_TIMEOUT, () -> Wire.Hello.parseDelimitedFrom(in));
        } catch (TargetException e) {
            throw local
                    ? e
                    : new TargetException(
                            "No agent answers at " + endpoint + ". Give " + Setting.CONNECT
                                    + " the port of the agent's option port=N, and not the application's.",
                            e);
        }
    }

    @Override
    public Wire.Reply ask(Wire.Command.Builder command, Duration timeout) {
        Wire.Reply reply = within(timeout, () -> {
            command.build().writeDelimitedTo(out);
            return Wire.Reply.parseDelimitedFrom(in);
        });
        if (!reply.getError().isEmpty()) {
            throw new TargetException("The agent failed: " + reply.getError() + ". See docs/troubleshooting.md.");
        }
        return reply;
    }

    private <T> T within(Duration timeout, Exchange<T> exchange) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        CompletableFuture<Void> watched = done.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(late -> {
                    close();
                    return null;
                });
        try {
            T result = exchange.run();
            if (result == null) {
                throw new EOFException();
            }
            return result;
        } catch (IOException e) {
            close();
            throw new TargetException(
                    done.isCompletedExceptionally()
                            ? "The target's JVM did not answer for " + Durations.format(timeout)
                                    + ". It may be stopped, or out of memory."
                            : "The connection to the target's JVM was lost.",
                    e);
        } finally {
            done.complete(null);
            watched.cancel(false);
        }
    }

    @Override
    public boolean isLocal() {
        return local;
    }

    @Override
    public boolean isOpen() {
        return socket.isOpen();
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            // The agent ends the measurement however the socket closes.
        }
    }
}
