package dev.sonde.http.request;

import dev.sonde.http.secret.SecretMasker;
import dev.sonde.http.text.Url;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the values that have a name, in a request's URL, headers and body, and edits them in place, as written. */
public final class NamedValues {

    // In each of these, the group "name" is a field's name and "value" its value.
    private static final Pattern PATH_FIELD = Pattern.compile(";(?<name>[^=;/]++)=(?<value>[^;/]*+)");
    private static final Pattern FORM_FIELD = Pattern.compile("(?<![^&])(?<name>[^=&]++)=(?<value>[^&]*+)");
    private static final String JSON_TEXT = "(?:[^\"\\\\]++|\\\\.)*+";
    private static final Pattern JSON_FIELD = Pattern.compile("(?s)\"(?<name>" + JSON_TEXT
            + ")\"?(?:\\s*+:\\s*+(?:\\[\\s*+)?\"?(?<value>(?<=\")" + JSON_TEXT + "|-?\\d[\\d.]*+)\"?)?");
    private static final Pattern MULTIPART_FIELD =
            Pattern.compile("(?is); ?name=\"(?<name>[^\"\\r\\n]*+)\"\\r?\\n(?:[^\\r\\n]++\\r?\\n){0,8}+\\r?\\n"
                    + "(?<value>[^\\r\\n]*+)");
    private static final Pattern XML_FIELD = Pattern.compile("<(?<name>[\\w:.-]++)[^<>]*+>(?<value>[^<]++)(?=</)");

    private NamedValues() {}

    /** Each name with its value, both still escaped. A header's value comes without its scheme, such as Bearer. */
    public static List<Map.Entry<String, String>> of(Request request) {
        List<Map.Entry<String, String>> found = new ArrayList<>();
        replace(request, (name, value) -> {
            found.add(Map.entry(name, value));
            return value;
        });
        return found;
    }

    /** The request with what {@code replacement} makes of each name and value. */
    public static Request replace(Request request, BinaryOperator<String> replacement) {
        return request.withUrl(replace(request.parsedUrl(), replacement).toString())
                .withHeaderValues(header -> replace(header, replacement))
                .withBody(request.body().editOctets(octets -> switch (BodySyntax.of(request)) {
                    case JSON -> replace(JSON_FIELD, octets, replacement);
                    case FORM -> replace(FORM_FIELD, octets, replacement);
                    case MULTIPART -> replace(MULTIPART_FIELD, octets, replacement);
                    case XML -> replace(XML_FIELD, octets, replacement);
                    case PROTOBUF, OTHER -> octets;
                }));
    }

    static Url replace(Url url, BinaryOperator<String> replacement) {
        String query = url.target().contains("?") ? "?" + replace(FORM_FIELD, url.query(), replacement) : "";
        return new Url(
                url.origin(),
                url.userInfo().isEmpty() ? "" : replacement.apply(SecretMasker.USER_INFO, url.userInfo()),
                replace(PATH_FIELD, url.path(), replacement) + query);
    }

    private static String replace(Header header, BinaryOperator<String> replacement) {
        String value = header.value();
        if (header.is("Referer")) {
            return Url.parse(value)
                    .map(url -> replace(url, replacement).toString())
                    .orElse(value);
        }
        int start = header.credentialStart();
        return value.substring(0, start) + replacement.apply(header.name(), value.substring(start));
    }

    private static String replace(Pattern fields, String text, BinaryOperator<String> replacement) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Matcher field = fields.matcher(text); field.find(); ) {
            String value = field.group("value");
            if (value != null) {
                result.append(text, copied, field.start("value")).append(replacement.apply(field.group("name"), value));
                copied = field.end("value");
            }
        }
        return result.append(text, copied, text.length()).toString();
    }
}
