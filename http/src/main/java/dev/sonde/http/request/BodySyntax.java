package dev.sonde.http.request;

import java.util.Locale;
import java.util.regex.Pattern;

/** How values are written in a body, which decides where secrets are found and how a placeholder is escaped. */
public enum BodySyntax {
    JSON,
    FORM,
    MULTIPART,
    XML,
    /** One message, or the messages of a gRPC call. */
    PROTOBUF,
    OTHER;

    private static final Pattern PROTOBUF_TYPE =
            Pattern.compile("application/(grpc.*|(x-|vnd\\.google\\.)?protobuf(;.*)?)");
    private static final Pattern JSON_START = Pattern.compile("\\s*+[{\\[]");
    private static final Pattern FORM_START = Pattern.compile("[\\w.%\\[\\]-]++=");

    public static BodySyntax of(Request request) {
        String type = request.header("Content-Type").orElse("").toLowerCase(Locale.ROOT);
        if (type.startsWith("multipart/")) {
            return MULTIPART;
        }
        if (PROTOBUF_TYPE.matcher(type).matches()) {
            return PROTOBUF;
        }
        // Scripts often send JSON as text/plain or as a form.
        String octets = request.body().octets();
        if (type.contains("json") || JSON_START.matcher(octets).lookingAt()) {
            return JSON;
        }
        if (type.contains("x-www-form-urlencoded")
                || (type.isEmpty() && FORM_START.matcher(octets).lookingAt())) {
            return FORM;
        }
        return type.contains("xml") ? XML : OTHER;
    }
}
