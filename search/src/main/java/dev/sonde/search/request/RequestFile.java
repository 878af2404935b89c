package dev.sonde.search.request;

import java.util.List;

/** What a file held: its requests in their order, duplicates included, and the parts that gave none. */
public record RequestFile(List<Request> requests, List<Skipped> skipped) {
    public RequestFile {
        requests = List.copyOf(requests);
        skipped = List.copyOf(skipped);
    }
}
