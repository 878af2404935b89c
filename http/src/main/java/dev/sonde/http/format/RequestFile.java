package dev.sonde.http.format;

import dev.sonde.http.request.Request;
import java.util.List;

/** What a file held: its requests in their order, duplicates included, the parts that gave none, and its own rules. */
public record RequestFile(List<Request> requests, List<Skipped> skipped, List<Extraction> extractions) {
    public RequestFile {
        requests = List.copyOf(requests);
        skipped = List.copyOf(skipped);
        extractions = List.copyOf(extractions);
    }

    public RequestFile(List<Request> requests, List<Skipped> skipped) {
        this(requests, skipped, List.of());
    }
}
