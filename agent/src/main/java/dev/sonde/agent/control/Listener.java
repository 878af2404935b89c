package dev.sonde.agent.control;

import dev.sonde.agent.resources.AgentThreads;
import dev.sonde.agent.resources.WritableFolders;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Accepts tools on the socket {@code DIR/PID.sock}, which only this JVM's user can reach. */
final class Listener {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    private static final long AWAIT_SECONDS = 15;

    private final Options options;
    private final Instrumentation instrumentation;
    private final WritableFolders places;
    private final Path socket;
    private final ServerSocketChannel server;
    private final Set<Connection> connections = ConcurrentHashMap.newKeySet();

    private final CountDownLatch started = new CountDownLatch(1);

    /** The JVM waits for a thread that is blocked in native code, so the sockets are closed before it exits. */
    private final Thread atExit = AgentThreads.create("exit", this::close);

    Listener(Options options, Instrumentation instrumentation) throws IOException {
        this.options = options;
        this.instrumentation = instrumentation;
        Path dir = options.dir();
        if (!Files.isDirectory(dir)) {
            Files.createDirectories(dir, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
        }
        places = Startup.placesOf(List.of(dir.toString()));
        socket = dir.resolve(ProcessHandle.current().pid() + ".sock");
        // A tool connects as soon as it sees the name, and a socket is bound a moment before it listens.
        Path unready = dir.resolve(ProcessHandle.current().pid() + ".new");
        Files.deleteIfExists(unready);
        server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(unready));
        Files.move(unready, socket, StandardCopyOption.ATOMIC_MOVE);
        PosixFileAttributes folder = Files.readAttributes(dir, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (!folder.permissions().equals(OWNER_ONLY) || !folder.owner().equals(Files.getOwner(socket))) {
            close();
            throw new IOException(dir + " must belong to this user and have mode 700");
        }
    }

    void start() throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(atExit);
        try {
            AgentThreads.create("listener", this::listen).start();
        } catch (OutOfMemoryError outOfThreads) {
            stopListening();
            throw outOfThreads;
        }
        // The host runs on unmeasured if no tool comes.
        if (options.await() && !started.await(AWAIT_SECONDS, TimeUnit.SECONDS) && !connections.isEmpty()) {
            started.await(AWAIT_SECONDS, TimeUnit.SECONDS);
        }
    }

    private void listen() {
        while (server.isOpen()) {
            try {
                serve(server.accept());
            } catch (IOException | OutOfMemoryError closedOrOutOfResources) {
                LockSupport.parkNanos(server.isOpen() ? Startup.ACCEPT_AGAIN_NANOS : 0);
            }
        }
        // A tool that is connected goes on, and still has its probes removed when it leaves.
        stopListening();
    }

    private void serve(SocketChannel channel) throws IOException {
        Connection connection = new Connection(channel, instrumentation, places, started::countDown);
        connections.add(connection);
        Runnable task = () -> {
            connection.serve(true);
            connections.remove(connection);
            if (options.once() && connections.isEmpty()) {
                stopListening();
                Runtime.getRuntime().removeShutdownHook(atExit);
            }
        };
        if (!Startup.startOrClose(task, channel)) {
            connections.remove(connection);
            started.countDown();
        }
    }

    private void close() {
        connections.forEach(Connection::hostExits);
        stopListening();
    }

    private void stopListening() {
        try {
            server.close();
            Files.deleteIfExists(socket);
        } catch (IOException e) {
            // Nothing more can be done, and the failure must not reach the host.
        }
    }
}
