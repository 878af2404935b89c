package dev.sonde.examples;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;

/** Addresses for servers that only this machine can reach. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    private Loopback() {}

    /** Returns a port that was free a moment ago. */
    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public static URI origin(int port) {
        return URI.create("http://" + HOST + ":" + port);
    }
}
