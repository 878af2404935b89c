package dev.sonde.record.target;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.common.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The TCP port of a URL: whether it answers, and who listens on it. */
record Port(String host, int number) {
    private static final int CONNECT_MILLIS = 1000;
    private static final String LISTEN = "0A";

    static Port of(URI url) {
        if (url.getHost() == null || url.getPort() == 0 || url.getPort() > 65_535) {
            throw new InputException(url + " names no host and port. Write it like http://localhost:8080.");
        }
        int standard = "https".equalsIgnoreCase(url.getScheme()) ? 443 : 80;
        return new Port(url.getHost(), url.getPort() < 0 ? standard : url.getPort());
    }

    boolean answers() {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(host, number), CONNECT_MILLIS);
            // TCP lets a socket connect to itself when it draws the very port that it calls.
            return !socket.getLocalSocketAddress().equals(socket.getRemoteSocketAddress());
        } catch (IOException e) {
            return false;
        }
    }

    /** True also where the system offers no way to tell. */
    boolean mayBeOwnedBy(long pid) {
        // Linux's lsof reads /proc too.
        return Proc.AVAILABLE ? ownedByProc(pid) : System.getProperty("os.name").equals("Linux") || ownedByLsof(pid);
    }

    private boolean ownedByProc(long pid) {
        String suffix = String.format(Locale.ROOT, ":%04X", number);
        // Columns: slot, local address, remote address, state, and the inode as the tenth.
        Set<String> sockets = Stream.of("net/tcp", "net/tcp6")
                .flatMap(table -> Proc.read(pid, table).lines())
                .filter(line -> line.contains(suffix))
                .map(line -> line.strip().split("\\s+"))
                .filter(row -> row.length > 9 && row[1].endsWith(suffix) && row[3].equals(LISTEN))
                .map(row -> "socket:[" + row[9] + "]")
                .collect(Collectors.toSet());
        return Proc.descriptors(pid)
                .map(open -> open.stream().anyMatch(sockets::contains))
                .orElse(!sockets.isEmpty());
    }

    private boolean ownedByLsof(long pid) {
        List<String> command = List.of("lsof", "-t", "-a", "-p", Long.toString(pid), "-iTCP:" + number, "-sTCP:LISTEN");
        try (InputStream out = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .getInputStream()) {
            return !new String(out.readAllBytes(), UTF_8).isBlank();
        } catch (IOException noLsof) {
            return true;
        }
    }

    @Override
    public String toString() {
        return host + ":" + number;
    }
}
