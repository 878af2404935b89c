package dev.sonde.record.target;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** For the tests: a server that only listens, and an agent that only opens its socket. */
public final class StandIn {
    private StandIn() {}

    /** Listens on the given port, or on any for 0, and ends by itself should a test leave it behind. */
    public static void main(String[] args) throws Exception {
        try (ServerSocket server = new ServerSocket(Integer.parseInt(args[0]), 50, InetAddress.getLoopbackAddress())) {
            System.out.println("listening on " + server.getLocalPort());
            Thread.sleep(120_000);
        }
    }

    public static void premain(String options) throws IOException {
        Path folder = options == null
                ? Files.createDirectories(
                        Path.of("/tmp/sonde-" + System.getProperty("user.name")),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Path.of(options.replaceAll("^dir=|,.*", ""));
        Path socket = folder.resolve(ProcessHandle.current().pid() + ".sock");
        ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket));
        socket.toFile().deleteOnExit();
    }

    public static void agentmain(String options) throws IOException {
        switch (System.getProperty("agent", "")) {
            case "refuses" -> System.err.println("sonde: the agent did not start: too few threads");
            case "throws" -> throw new IOException("broken");
            default -> premain(options);
        }
    }
}
