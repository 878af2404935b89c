package dev.sonde.search.request;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One HTTP request.
 *
 * @param url an absolute URL, or a path that a pool resolves against the target's origin
 * @param placeholders the names whose {@code ${NAME}} is filled from the environment; any other such text is literal
 */
public record Request(String method, String url, List<Header> headers, Body body, Set<String> placeholders) {
    private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");

    public Request {
        headers = headers.stream().filter(Header::isReplayable).toList();
        placeholders = Set.copyOf(placeholders);
    }

    public Request(String method, String url, List<Header> headers, Body body) {
        this(method, url, headers, body, Set.of());
    }

    public static Request of(String method, String url) {
        return new Request(method, url, List.of(), Body.EMPTY);
    }

    public static Request get(String url) {
        return of("GET", url);
    }

    public Url parsedUrl() {
        return Url.parse(url).orElseThrow(() -> new IllegalArgumentException("Not an HTTP URL or a path"));
    }

    public Optional<String> header(String name) {
        return headers.stream().filter(h -> h.is(name)).map(Header::value).findFirst();
    }

    /** Whether the method may change the server's state. */
    public boolean isWrite() {
        return !READS.contains(method);
    }

    /** {@code GET /path?query}, with secrets masked and control characters escaped: fit to print. */
    public String label() {
        return method + " " + Secrets.masked(new Url("", "", parsedUrl().target()));
    }

    /** The whole URL, with secrets masked and control characters escaped: fit to print. */
    public String maskedUrl() {
        return Secrets.masked(parsedUrl());
    }

    @Override
    public String toString() {
        return method + " " + maskedUrl();
    }
}
