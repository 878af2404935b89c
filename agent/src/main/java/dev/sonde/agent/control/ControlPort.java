package dev.sonde.agent.control;

import dev.sonde.agent.options.GivenOptions;
import dev.sonde.agent.sample.Scratch;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Secrets;
import java.io.EOFException;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Accepts tools on a TCP port. A tool first sends the token, after its length in two bytes. */
final class ControlPort {
    private static final int MIN_TOKEN_CHARS = 16;
    private static final int TOKEN_MILLIS = 3000;

    private final Instrumentation instrumentation;
    private final byte[] token;
    private final ServerSocketChannel server;
    private final Path dir;
    private final Set<Connection> connections = ConcurrentHashMap.newKeySet();

    /** Bounds the threads that strangers can hold. */
    private final Semaphore callers = new Semaphore(8);

    ControlPort(GivenOptions given, Map<String, String> environment, Instrumentation instrumentation)
            throws IOException {
        this.instrumentation = instrumentation;
        String port = given.text("port", "");
        if (!port.matches("[1-9]\\d{0,4}") || Integer.parseInt(port) > 65_535) {
            throw given.bad("port", "a number from 1 to 65535");
        }
        String secret = given.has("tokenFile")
                ? Secrets.read(Path.of(given.text("tokenFile", "")))
                : environment.getOrDefault("SONDE_TOKEN", "").strip();
        token = secret.getBytes(StandardCharsets.UTF_8);
        if (secret.length() < MIN_TOKEN_CHARS || token.length > Protocol.MAX_TOKEN_BYTES) {
            throw new IllegalArgumentException(
                    "the option port needs a token of 16 to 1,024 characters, in tokenFile=PATH or SONDE_TOKEN");
        }
        InetSocketAddress address = new InetSocketAddress(given.text("bind", "127.0.0.1"), Integer.parseInt(port));
        List<Path> places = given.all("dir").stream().map(Path::of).toList();
        given.refuseUnread();
        server = ServerSocketChannel.open().bind(address);
        try {
            dir = Scratch.create(places);
        } catch (IOException e) {
            server.close();
            throw e;
        }
    }

    void start() {
        Runtime.getRuntime().addShutdownHook(Startup.thread("exit", this::close));
        Startup.thread("listener", this::listen).start();
    }

    private void listen() {
        while (server.isOpen()) {
            try {
                SocketChannel channel = server.accept();
                if (callers.tryAcquire()) {
                    Startup.thread("control", () -> serve(channel)).start();
                } else {
                    channel.close();
                }
            } catch (IOException closedOrOutOfDescriptors) {
                LockSupport.parkNanos(100_000_000);
            }
        }
    }

    private void serve(SocketChannel channel) {
        Connection connection = new Connection(channel, instrumentation, dir, () -> {});
        connections.add(connection);
        try (channel) {
            boolean admitted = MessageDigest.isEqual(readToken(channel.socket()), token);
            // A tool on another machine can vanish without closing, and its probes must still go.
            channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true)
                    .setOption(StandardSocketOptions.TCP_NODELAY, true);
            connection.serve(admitted);
        } catch (IOException stranger) {
            // It gets no answer.
        } finally {
            connections.remove(connection);
            callers.release();
        }
    }

    /** The time is for all of it, so that a trickle cannot hold a thread. */
    private static byte[] readToken(Socket socket) throws IOException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(TOKEN_MILLIS);
        ByteBuffer bytes = ByteBuffer.allocate(Short.BYTES + Protocol.MAX_TOKEN_BYTES);
        while (bytes.position() < Short.BYTES || bytes.position() < Short.BYTES + bytes.getChar(0)) {
            long leftMillis = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
            socket.setSoTimeout((int) Math.max(1, leftMillis));
            int next = leftMillis > 0 && bytes.getChar(0) <= Protocol.MAX_TOKEN_BYTES
                    ? socket.getInputStream().read()
                    : -1;
            if (next < 0) {
                throw new EOFException();
            }
            bytes.put((byte) next);
        }
        return Arrays.copyOfRange(bytes.array(), Short.BYTES, bytes.position());
    }

    private void close() {
        connections.forEach(Connection::hostExits);
        try {
            server.close();
            Scratch.remove(dir);
        } catch (IOException e) {
            // The host must not hear of it.
        }
    }
}
