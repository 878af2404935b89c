package dev.sonde.http.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sonde.http.request.Body;

/** Builds a multipart/form-data body. */
public final class Multipart {
    public static final String BOUNDARY = "SondeFormBoundary7d1c40f2b9e3";

    static final String TYPE = "multipart/form-data; boundary=" + BOUNDARY;

    private final StringBuilder octets = new StringBuilder();

    private final String boundary;

    public Multipart() {
        this(BOUNDARY);
    }

    /** For a request whose Content-Type already names a boundary. */
    public Multipart(String boundary) {
        this.boundary = boundary;
    }

    /** The type may be empty. */
    public void field(String name, String type, byte[] value) {
        part("name=" + quoted(name), type, value);
    }

    public void file(String name, String path, String type, byte[] content) {
        String fileName = path.replaceAll("(?s)^.*[/\\\\]", "");
        part(
                "name=" + quoted(name) + "; filename=" + quoted(fileName),
                type.isEmpty() ? "application/octet-stream" : type,
                content);
    }

    public Body body() {
        return Body.of((octets + "--" + boundary + "--\r\n").getBytes(ISO_8859_1));
    }

    private void part(String disposition, String type, byte[] content) {
        String typeLine = type.isEmpty() ? "" : "Content-Type: " + type.replaceAll("\\R", "") + "\r\n";
        String head =
                "--" + boundary + "\r\nContent-Disposition: form-data; " + disposition + "\r\n" + typeLine + "\r\n";
        octets.append(Body.of(head).octets()).append(Body.of(content).octets()).append("\r\n");
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "%22").replace("\r", "%0D").replace("\n", "%0A") + '"';
    }
}
