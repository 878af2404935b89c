package dev.sonde.fleet.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sonde.fleet.ingest.RefusedRequest;
import io.javalin.http.Context;
import java.security.MessageDigest;
import java.util.Base64;

/** Turns away requests without the right token, and those that another site makes through a user's browser. */
record AccessFilter(Access access) {
    static final int UNAUTHORIZED = 401;
    private static final int FORBIDDEN = 403;

    void check(Context request) {
        String path = request.path();
        if (path.equals("/ready")) {
            return;
        }
        boolean ingest = path.equals("/ingest");
        String token = ingest ? access.ingestToken() : access.readToken();
        String host = requireNonNullElse(request.header("Host"), "");
        // This stops DNS rebinding: a site that points its own name at loopback still sends that name as the Host.
        if (token.isEmpty() && !Access.isLoopback(host.replaceFirst(":\\d+$", ""))) {
            throw new RefusedRequest(
                    FORBIDDEN, "Without tokens, this collector answers only as localhost or 127.0.0.1.");
        }
        String origin = request.header("Origin");
        // Behind a proxy, Origin and Host may differ for the collector's own pages. Sec-Fetch-Site then decides.
        if (origin != null
                && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host)
                && !"same-origin".equals(request.header("Sec-Fetch-Site"))) {
            throw new RefusedRequest(FORBIDDEN, "Pages of other sites may not use this collector.");
        }
        if (!token.isEmpty() && !MessageDigest.isEqual(presented(request), token.getBytes(UTF_8))) {
            throw new RefusedRequest(
                    UNAUTHORIZED,
                    "This needs the collector's " + (ingest ? "ingest" : "read")
                            + " token, as a bearer token or as the password.");
        }
    }

    private static byte[] presented(Context request) {
        String[] header =
                requireNonNullElse(request.header("Authorization"), "").strip().split(" +", 2);
        try {
            String token = header.length < 2
                    ? ""
                    : header[0].equalsIgnoreCase("Basic")
                            ? new String(Base64.getDecoder().decode(header[1]), UTF_8).replaceFirst("^[^:]*:", "")
                            : header[0].equalsIgnoreCase("Bearer") ? header[1] : "";
            return token.getBytes(UTF_8);
        } catch (IllegalArgumentException notBase64) {
            return new byte[0];
        }
    }
}
