package dev.sonde.http.format.openapi;

import dev.sonde.http.format.ToolVariables;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A format of JSON Schema: a text that has it, and a test that takes linear time. */
record StringFormat(String example, Predicate<String> test) {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final String HOST = "[A-Za-z0-9][A-Za-z0-9-]{0,62}+(?:\\.[A-Za-z0-9][A-Za-z0-9-]{0,62}+){0,126}+";
    private static final StringFormat ADDRESS = new StringFormat(
            "https://example.com/", text -> uri(text).filter(URI::isAbsolute).isPresent());
    private static final Map<String, StringFormat> KNOWN = Map.ofEntries(
            Map.entry("date", time("2024-01-15", LocalDate::parse)),
            Map.entry("date-time", time("2024-01-15T12:00:00Z", OffsetDateTime::parse)),
            Map.entry("time", time("12:00:00Z", OffsetTime::parse)),
            Map.entry("duration", matching("P1D", "P(?=.)(?:\\d++[YMWD]){0,4}(?:T(?:\\d++[HMS]){1,3})?")),
            Map.entry(
                    "uuid", matching(ToolVariables.SOME_UUID, "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")),
            Map.entry("email", matching("sample@example.com", "[\\w.!#$%&'*+/=?^`{|}~-]++@" + HOST)),
            Map.entry("hostname", matching("example.com", HOST)),
            Map.entry("ipv4", matching("192.0.2.1", OCTET + "(?:\\." + OCTET + "){3}")),
            Map.entry(
                    "ipv6",
                    new StringFormat(
                            "2001:db8::1",
                            text -> text.matches("[\\p{XDigit}:.]++")
                                    && uri("//[" + text + "]").isPresent())),
            Map.entry(
                    "byte",
                    new StringFormat(
                            "c2FtcGxl", text -> text.length() % 4 == 0 && text.matches("[A-Za-z0-9+/]*+={0,2}"))),
            Map.entry("uri", ADDRESS),
            Map.entry("url", ADDRESS),
            Map.entry(
                    "uri-reference",
                    new StringFormat("/sample", text -> uri(text).isPresent())));

    /** Nothing for a format that demands nothing, or that Sonde does not know. */
    static Optional<StringFormat> named(String name) {
        return Optional.ofNullable(KNOWN.get(name));
    }

    private static StringFormat matching(String example, String regex) {
        return new StringFormat(example, Pattern.compile(regex).asMatchPredicate());
    }

    private static StringFormat time(String example, Consumer<String> parser) {
        return new StringFormat(example, text -> {
            try {
                parser.accept(text);
                return true;
            } catch (DateTimeParseException e) {
                return false;
            }
        });
    }

    private static Optional<URI> uri(String text) {
        try {
            return Optional.of(new URI(text));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }
}
