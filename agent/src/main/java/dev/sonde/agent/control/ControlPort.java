package dev.sonde.agent.control;

import dev.sonde.agent.options.GivenOptions;
import dev.sonde.agent.resources.AgentThreads;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.SecretFiles;
import java.io.EOFException;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketOption;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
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

    /** A silent tool is given up after a minute. The kernel's default is over two hours. */
    private static final Map<String, Integer> KEEP_ALIVE =
            Map.of("TCP_KEEPIDLE", 30, "TCP_KEEPINTERVAL", 10, "TCP_KEEPCOUNT", 3);

    private final Instrumentation instrumentation;
    private final byte[] token;
    private final ServerSocketChannel server;
    private final WritableFolders places;
    private final Set<Connection> connections = ConcurrentHashMap.newKeySet();

    /** Bounds the threads that clients can hold before they have sent the token. */
    private final Semaphore callers = new Semaphore(8);

    ControlPort(GivenOptions given, Map<String, String> environment, Instrumentation instrumentation)
            throws IOException {
        this.instrumentation = instrumentation;
        String port = given.text("port", "");
        if (!port.matches("[1-9]\\d{0,4}") || Integer.parseInt(port) > 65_535) {
            throw given.bad("port", "a number from 1 to 65535");
        }
        String secret = given.has("tokenFile")
                ? SecretFiles.read(Path.of(given.text("tokenFile", "")))
                : environment.getOrDefault("SONDE_TOKEN", "").strip();
        token = secret.getBytes(StandardCharsets.UTF_8);
        if (secret.length() < MIN_TOKEN_CHARS || token.length > Protocol.MAX_TOKEN_BYTES) {
            throw new IllegalArgumentException(
                    "the option port needs a token of 16 to 1,024 characters, in tokenFile=PATH or SONDE_TOKEN");
        }
        InetSocketAddress address = new InetSocketAddress(given.text("bind", "127.0.0.1"), Integer.parseInt(port));
        places = Startup.placesOf(given.all("dir"));
        given.refuseUnread();
        server = ServerSocketChannel.open().bind(address);
    }

    void start() {
        Runtime.getRuntime().addShutdownHook(AgentThreads.create("exit", this::close));
        AgentThreads.create("listener", this::listen).start();
    }

    private void listen() {
        while (server.isOpen()) {
            try {
                SocketChannel channel = server.accept();
                if (!callers.tryAcquire()) {
                    channel.close();
                } else if (!Startup.startOrClose(() -> serve(channel), channel)) {
                    callers.release();
                }
            } catch (IOException | OutOfMemoryError closedOrOutOfResources) {
                LockSupport.parkNanos(Startup.ACCEPT_AGAIN_NANOS);
            }
        }
    }

    private void serve(SocketChannel channel) {
        Connection connection = new Connection(channel, instrumentation, places, () -> {});
        connections.add(connection);
        try (channel) {
            boolean admitted = MessageDigest.isEqual(readToken(channel.socket()), token);
            keepAlive(channel.setOption(StandardSocketOptions.TCP_NODELAY, true));
            connection.serve(admitted);
        } catch (IOException notATool) {
            // It gets no answer.
        } finally {
            connections.remove(connection);
            callers.release();
        }
    }

    /** A tool on another machine can vanish without closing, and its probes must still go. */
    @SuppressWarnings("unchecked") // These options are integers.
    private static void keepAlive(SocketChannel channel) throws IOException {
        channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
        // By name, since their constants are in a module that the host may lack.
        for (SocketOption<?> option : channel.supportedOptions()) {
            Integer value = KEEP_ALIVE.get(option.name());
            if (value != null) {
                channel.setOption((SocketOption<Integer>) option, value);
            }
        }
    }

    /** One time limit covers the whole token, so that a client cannot hold a thread by sending it slowly. */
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
        } catch (IOException e) {
            // A failure here must not reach the host.
        }
    }
}
