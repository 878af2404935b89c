package dev.sonde.system;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.SubjectClasses;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One connection to {@code subjects.hosts.Strained}. It stays open, since the server may be unable to accept another. */
final class StrainedHost implements AutoCloseable {
    private static final String MAIN = "subjects.hosts.Strained";

    private final Socket socket;
    private final BufferedReader in;

    StrainedHost(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(60_000);
        in = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
    }

    /** Any OutOfMemoryError ends this server, even one that the agent would catch. */
    static List<String> command(int jdk, int port, Path tmp, List<String> flags) throws IOException {
        List<String> command = new ArrayList<>(List.of(Jdks.java(jdk).toString()));
        command.addAll(Jdks.BRIEF);
        command.addAll(List.of(
                "-XX:+ExitOnOutOfMemoryError", "--enable-native-access=ALL-UNNAMED", "-Djava.io.tmpdir=" + tmp));
        command.addAll(flags);
        command.addAll(List.of("-cp", SubjectClasses.compile(MAIN, List.of()).toString(), MAIN, "" + port));
        return command;
    }

    /** Returns the body, and fails unless the status is 200. */
    String get(String path) throws IOException {
        socket.getOutputStream().write(("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(US_ASCII));
        assertThat(in.readLine()).as(path).isEqualTo("HTTP/1.1 200 OK");
        int length = 0;
        for (String line = in.readLine(); !line.isEmpty(); line = in.readLine()) {
            if (line.toLowerCase(Locale.ROOT).startsWith("content-length:")) {
                length = Integer.parseInt(line.substring(line.indexOf(':') + 1).strip());
            }
        }
        StringBuilder body = new StringBuilder();
        while (body.length() < length) {
            body.append((char) in.read());
        }
        return body.toString();
    }

    /** Sends one request after another for so long, in which the agent goes through its batches. */
    void keepBusy(String path, Duration length) throws IOException {
        for (long end = System.nanoTime() + length.toNanos(); System.nanoTime() - end < 0; ) {
            get(path);
        }
    }

    /** Each has a path and a table of its own, in letters, which the agent does not take for an id. */
    void sendDistinct(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            StringBuilder slug = new StringBuilder("/news/story-");
            Integer.toString(i).chars().forEach(digit -> slug.append((char) (digit - '0' + 'k')));
            assertThat(get(slug.toString())).isEqualTo("ok");
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
