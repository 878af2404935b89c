package dev.sonde.core.agent;

import dev.sonde.core.Durations;
import dev.sonde.core.TargetException;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Commands and replies on an agent's socket. For one thread, which must not be interrupted: that closes it. */
final class Channel implements AutoCloseable {
    private static final Duration GREETING = Duration.ofSeconds(30);

    private interface Exchange<T> {
        @Nullable
        T run() throws IOException;
    }

    private final SocketChannel socket;
    private final InputStream in;
    private final OutputStream out;

    private Channel(SocketChannel socket) {
        this.socket = socket;
        this.in = new BufferedInputStream(Channels.newInputStream(socket), 1 << 16);
        this.out = Channels.newOutputStream(socket);
    }

    static Channel open(Path path) {
        Channel channel;
        try {
            channel = new Channel(SocketChannel.open(UnixDomainSocketAddress.of(path)));
        } catch (IOException e) {
            throw new TargetException(
                    "The agent does not listen at " + path + " (" + e.getMessage()
                            + "). Look for a line that starts with \"sonde:\" in the target's output.",
                    e);
        }
        Wire.Hello hello = channel.within(GREETING, () -> Wire.Hello.parseDelimitedFrom(channel.in));
        if (hello.getProtocol() < Protocol.VERSION) {
            channel.close();
            throw new TargetException("The target holds the agent of an older Sonde. Restart the target.");
        }
        if (!hello.getRefusal().isEmpty()) {
            channel.close();
            throw new TargetException("The agent refused: " + hello.getRefusal() + ". Try again when that has ended.");
        }
        return channel;
    }

    Wire.Reply ask(Wire.Command.Builder command, Duration patience) {
        Wire.Reply reply = within(patience, () -> {
            command.build().writeDelimitedTo(out);
            return Wire.Reply.parseDelimitedFrom(in);
        });
        if (!reply.getError().isEmpty()) {
            throw new TargetException("The agent failed: " + reply.getError() + ". See docs/troubleshooting.md.");
        }
        return reply;
    }

    private <T> T within(Duration patience, Exchange<T> exchange) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        CompletableFuture<Void> watched = done.orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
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
                            ? "The target's JVM did not answer for " + Durations.format(patience)
                                    + ". It may be stopped, or out of memory."
                            : "The connection to the target's JVM was lost.",
                    e);
        } finally {
            done.complete(null);
            watched.cancel(false);
        }
    }

    boolean isOpen() {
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
