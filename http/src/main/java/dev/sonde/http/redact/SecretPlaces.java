package dev.sonde.http.redact;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.BodySyntax;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.secret.SecretMasker;
import dev.sonde.http.secret.SecretSpan;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** Replaces the secrets in each part of a request, and leaves every other character as it is written. */
record SecretPlaces(SecretMasker masker) {

    /** Tracing ids and entity tags are random, and open nothing. */
    private static final Pattern PUBLIC_HEADER = Pattern.compile("(?i)(trace(parent|state)|sentry-trace|b3|x-b3-.*"
            + "|x-(request|correlation)-id|if-(none-)?match): (W/)?\"?[\\p{XDigit}-]*+\"?|content-type: .*");

    /** {@code replacement} gets the place of each secret and its text as written. */
    SecretPlaces(Request request, BiFunction<SecretSpan, String, String> replacement) {
        this(new SecretMasker(request.secrets(), request.placeholders(), replacement));
    }

    Request in(Request request) {
        BodySyntax syntax = BodySyntax.of(request);
        return request.withUrl(masker.inUrl(request.url()))
                .withHeaderValues(this::inHeader)
                .withEditedBody(body -> inBody(body, syntax));
    }

    private String inHeader(Header header) {
        String value = header.value();
        if (PUBLIC_HEADER.matcher(header.name() + ": " + value).matches()) {
            return value;
        }
        return header.is("Referer")
                ? masker.inUrl(value)
                : masker.inHeader(header.name(), value, header.credentialStart());
    }

    private Body inBody(Body body, BodySyntax syntax) {
        return body.edit(
                switch (syntax) {
                    case FORM -> masker::inForm;
                    case MULTIPART -> masker::inMultipart;
                    case JSON, XML, PROTOBUF, OTHER -> text -> masker.inText(text, "body");
                });
    }
}
