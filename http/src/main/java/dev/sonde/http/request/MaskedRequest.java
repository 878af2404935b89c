package dev.sonde.http.request;

import java.util.List;

/** A request as results show it: its method, and its URL with the secrets masked. */
public record MaskedRequest(String method, String url) {
    public static MaskedRequest of(Request request) {
        return new MaskedRequest(request.method(), request.maskedUrl());
    }

    public static List<MaskedRequest> of(List<Request> requests) {
        return requests.stream().map(MaskedRequest::of).toList();
    }

    @Override
    public String toString() {
        return method + " " + url;
    }
}
