package dev.sonde.http.traffic;

import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import java.net.URI;
import java.util.List;

/** A request as it goes on the wire. Its method, body and protocol are those of {@code source}. */
record OutgoingRequest(URI uri, Request source, List<Header> headers) {}
