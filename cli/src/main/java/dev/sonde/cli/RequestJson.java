package dev.sonde.cli;

import dev.sonde.http.request.Request;
import java.util.List;

/** A request as JSON results show it, with secrets masked. */
record RequestJson(String method, String url) {
    static List<RequestJson> of(List<Request> requests) {
        return requests.stream().map(RequestJson::of).toList();
    }

    static RequestJson of(Request request) {
        return new RequestJson(request.method(), request.maskedUrl());
    }
}
