package dev.sonde.http.traffic;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * One round trip to a socket of Sonde's own. The JDK's client loads its classes during its first request, and that time
 * would otherwise be charged to the target.
 */
final class ClientWarmUp {
    private static final int WAIT_MILLIS = 2000;
    private static final String ANSWER = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\nConnection: close\r\n\r\nok";

    private ClientWarmUp() {}

    /** {@code send} starts a GET of the address, and does not wait for the answer. */
    static void run(Function<URI, Future<?>> send) {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket listener = new ServerSocket(0, 1, loopback)) {
            listener.setSoTimeout(WAIT_MILLIS);
            Future<?> pending = send.apply(
                    new URI("http", null, loopback.getHostAddress(), listener.getLocalPort(), "/", null, null));
            try (Socket socket = listener.accept()) {
                answer(socket);
                pending.get(WAIT_MILLIS, TimeUnit.MILLISECONDS);
            } finally {
                pending.cancel(true);
            }
        } catch (IOException | URISyntaxException | ExecutionException | TimeoutException ignored) {
            // The first real request is then a little slower, which is no reason to send none.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void answer(Socket socket) throws IOException {
        socket.setSoTimeout(WAIT_MILLIS);
        BufferedReader head = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
        String line = head.readLine();
        while (line != null && !line.isEmpty()) {
            line = head.readLine();
        }
        socket.getOutputStream().write(ANSWER.getBytes(US_ASCII));
    }
}
