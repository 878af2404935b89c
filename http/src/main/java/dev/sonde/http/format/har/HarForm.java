package dev.sonde.http.format.har;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sonde.http.request.Header;
import dev.sonde.http.text.Url;
import java.net.URLEncoder;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A form of which a HAR file has only the {@code params}. HAR does not say whether those are decoded. Chrome leaves
 * them as they were sent, while Firefox and mitmproxy decode them.
 *
 * @param sentBytes the recorded length of the body, or negative
 */
record HarForm(List<Header> params, long sentBytes, boolean byChrome) {
    /** All that a browser's or JavaScript's encoder leaves in a name or a value. */
    private static final Pattern ENCODED = Pattern.compile("(?:[\\w*.~!'()+-]++|%\\p{XDigit}{2})*+");

    String body() {
        return joined(isEncoded() ? text -> text : Url::encode);
    }

    private boolean isEncoded() {
        String asWritten = joined(text -> text);
        boolean fitsAsWritten = asWritten.getBytes(UTF_8).length == sentBytes;
        boolean fitsEncoded = joined(text -> URLEncoder.encode(text, UTF_8)).length() == sentBytes;
        if (fitsAsWritten != fitsEncoded) {
            return fitsAsWritten;
        }
        // A plus sign alone proves nothing: it may be an encoded space, or the start of a telephone number.
        return (byChrome || asWritten.contains("%"))
                && params.stream()
                        .allMatch(param -> ENCODED.matcher(param.name()).matches()
                                && ENCODED.matcher(param.value()).matches());
    }

    private String joined(UnaryOperator<String> encode) {
        return params.stream()
                .map(param -> encode.apply(param.name()) + "=" + encode.apply(param.value()))
                .collect(joining("&"));
    }
}
