package subjects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Map;
import java.util.TreeMap;

/** HTTP/1.1 with keep-alive on plain sockets, a thread for each connection: a server that no agent can recognise. */
public final class RawServer {
    private RawServer() {}

    public static void main(String[] args) throws IOException {
        new Thread(Background::churn, "background").start();
        try (ServerSocket server = new ServerSocket(Integer.parseInt(args[0]), 50, InetAddress.getLoopbackAddress())) {
            while (true) {
                Socket socket = server.accept();
                new Thread(() -> converse(socket)).start();
            }
        }
    }

    private static void converse(Socket socket) {
        try (socket) {
            socket.setTcpNoDelay(true);
            BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                URI uri = URI.create(line.split(" ", -1)[1]);
                Map<String, String> headers = readHeaders(in);
                in.skip(Long.parseLong(headers.getOrDefault("Content-Length", "0")));
                Routes.Reply reply = Routes.serve(uri.getPath(), uri.getQuery(), headers.get("Cookie"));
                String response = "HTTP/1.1 " + reply.status() + " \r\nContent-Length: " + reply.body().length
                        + (reply.cookie() == null ? "" : "\r\nSet-Cookie: " + reply.cookie())
                        + "\r\n\r\n" + reply.text();
                socket.getOutputStream().write(response.getBytes(ISO_8859_1));
            }
        } catch (IOException e) {
            System.err.println("Connection lost: " + e.getMessage());
        }
    }

    private static Map<String, String> readHeaders(BufferedReader in) throws IOException {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line = in.readLine(); line != null && !line.isEmpty(); line = in.readLine()) {
            String[] header = line.split(":", 2);
            headers.put(header[0], header[1].strip());
        }
        return headers;
    }
}
