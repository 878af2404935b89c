package dev.sonde.examples;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Collects requests to one origin and writes them as a {@code .http} file. */
public final class RequestList {
    private final URI origin;
    private final List<String> entries = new ArrayList<>();

    public RequestList(URI origin) {
        this.origin = origin;
    }

    /** Adds a request without a body; {@code target} is an encoded path with its query. */
    public RequestList get(String target) {
        entries.add("GET " + origin + target + "\n");
        return this;
    }

    public RequestList post(String target, String contentType, String body) {
        entries.add("POST " + origin + target + "\nContent-Type: " + contentType + "\n\n" + body + "\n");
        return this;
    }

    public Path write(Path file) throws IOException {
        return Files.writeString(file, String.join("\n###\n", entries));
    }
}
