package dev.sonde.record.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.wire.Protocol;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where an agent listens: on a Unix socket, or on a control port that asks for a token. */
public record Endpoint(SocketAddress address, String token) {
    private static final Pattern HOST_AND_PORT =
            Pattern.compile("(?i)(?:[a-z]+://)?(?:(\\[[^]]+]|[^:/\\s]*):)?([1-9]\\d{0,4})/?");
    private static final int MAX_PORT = 65_535;

    public static Endpoint of(Path socket) {
        return new Endpoint(UnixDomainSocketAddress.of(socket), "");
    }

    /** Reads {@code HOST:PORT}, or a port of this machine. */
    public static Endpoint ofPort(String typed, String token) {
        Matcher parts = HOST_AND_PORT.matcher(typed.strip());
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > MAX_PORT) {
            throw new InputException(
                    Setting.CONNECT + " takes HOST:PORT, such as localhost:7070, not '" + typed + "'.");
        }
        if (token.isEmpty() || token.getBytes(UTF_8).length > Protocol.MAX_TOKEN_BYTES) {
            throw new InputException(Setting.CONNECT
                    + " needs the agent's token, of at most 1,024 bytes. Put it in SONDE_TOKEN, or name a file with "
                    + Setting.CONNECT_TOKEN_FILE + ".");
        }
        String host = parts.group(1) == null || parts.group(1).isEmpty() ? "127.0.0.1" : parts.group(1);
        InetSocketAddress address = new InetSocketAddress(host, Integer.parseInt(parts.group(2)));
        if (address.isUnresolved()) {
            throw new InputException("The host " + host + " of " + Setting.CONNECT + " is unknown. Check its name.");
        }
        return new Endpoint(address, token);
    }

    /** Whether the JVM is known to run on this machine. */
    public boolean isLocal() {
        return address instanceof UnixDomainSocketAddress;
    }

    /** Without the token. */
    @Override
    public String toString() {
        return address instanceof InetSocketAddress port
                ? port.getHostString() + ":" + port.getPort()
                : address.toString();
    }
}
