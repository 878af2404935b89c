package dev.sonde.http.request;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sonde.common.InputException;
import dev.sonde.http.text.Escaping;
import dev.sonde.http.text.PlaceholderSyntax;
import dev.sonde.http.text.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Fills {@code ${NAME}} from the environment, escaping each value for the place where it stands. */
public final class Placeholders {
    private static final Pattern FILE = Pattern.compile("SONDE_FILE_OF_\\d++_BYTES(__\\d++)?");

    /** As much as a file of requests may hold. */
    private static final long MAX_FILE_BYTES = 256 << 20;

    private final Map<String, String> environment;

    public Placeholders(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
    }

    /**
     * The request with every {@code ${NAME}} in it declared a placeholder. This is for files that users write
     * themselves.
     */
    public static Request declared(Request request) {
        Set<String> names = new TreeSet<>(PlaceholderSyntax.namesIn(request.url()));
        names.addAll(PlaceholderSyntax.namesIn(request.body().octets()));
        request.headers().forEach(header -> names.addAll(PlaceholderSyntax.namesIn(header.value())));
        return request.withPlaceholders(names);
    }

    /** The placeholder for opaque bytes. Their number helps a user to tell which file it stands for. */
    public static String nameOfFile(int bytes) {
        return "SONDE_FILE_OF_" + bytes + "_BYTES";
    }

    /** Whether the variable's value is a path, and the placeholder stands for that file's bytes. */
    public static boolean namesFile(String name) {
        return FILE.matcher(name).matches();
    }

    /** The request with these names declared as well. */
    public static Request declaring(Request request, Collection<String> more) {
        Set<String> names = new TreeSet<>(request.placeholders());
        names.addAll(more);
        return request.withPlaceholders(names);
    }

    /** Refuses, naming all missing variables at once, unless each of the requests can be filled. */
    public void check(Collection<Request> requests) {
        requireSet(requests);

        requests.forEach(this::fill);
    }

    /** The request as it is sent. A header that filling leaves empty is left out. */
    public Request fill(Request request) {
        Set<String> names = request.placeholders();
        if (names.isEmpty()) {
            return request;
        }
        requireSet(List.of(request));
        List<Header> headers = new ArrayList<>();
        for (Header header : request.headers()) {
            Header filled = fill(header, request);
            if (!filled.value().isEmpty() || header.value().isEmpty()) {
                headers.add(filled);
            }
        }
        BodySyntax syntax = BodySyntax.of(request);
        UnaryOperator<String> octetsOf = name ->
                (namesFile(name) ? read(name) : Body.of(escape(environment.getOrDefault(name, ""), syntax))).octets();
        Body body = request.withEditedBody(
                        part -> part.editOctets(octets -> PlaceholderSyntax.fill(octets, names, octetsOf)))
                .body();
        return new Request(request.method(), fill(request.url(), names, Url::encode), headers, body)
                .withHttp2(request.http2());
    }

    private Body read(String name) {
        try {
            Path file = Path.of(environment.getOrDefault(name, ""));
            if (Files.isRegularFile(file) && Files.size(file) <= MAX_FILE_BYTES) {
                return Body.of(Files.readAllBytes(file));
            }
        } catch (IOException | InvalidPathException unreadable) {
            // The message below serves, and does not quote a value that may be the secret itself.
        }
        throw new InputException(
                name
                        + " does not name a readable file of at most 256 MB. Set it to the path of the file that holds those bytes of the request.");
    }

    private Header fill(Header header, Request request) {
        Header filled = new Header(header.name(), fill(header.value(), request.placeholders(), value -> value));
        // Only a saved input has a header that is not ASCII to begin with, and that is sent as it was measured.
        if (!filled.equals(header) && !(header.isAscii() ? filled.isSendable() : filled.hasLegalValue())) {
            throw new InputException(
                    "With the value of " + String.join(" and ", PlaceholderSyntax.namesIn(header.value())) + " in "
                            + request.label() + ", " + filled.fault() + ".");
        }
        return filled;
    }

    private void requireSet(Collection<Request> requests) {
        Set<String> missing = new TreeSet<>();
        requests.forEach(request -> missing.addAll(request.placeholders()));
        missing.removeIf(environment::containsKey);
        if (!missing.isEmpty()) {
            Request first = requests.stream()
                    .filter(request -> request.placeholders().stream().anyMatch(missing::contains))
                    .findFirst()
                    .orElseThrow();
            throw new InputException("The environment has no value for " + String.join(", ", missing)
                    + ", first needed by " + first.label() + ". Export each one and run again; an empty value"
                    + " leaves out a header that holds nothing else.");
        }
    }

    private String fill(String text, Set<String> names, UnaryOperator<String> escape) {
        return PlaceholderSyntax.fill(text, names, name -> escape.apply(environment.getOrDefault(name, "")));
    }

    private static String escape(String value, BodySyntax syntax) {
        return switch (syntax) {
            case JSON -> new String(JsonStringEncoder.getInstance().quoteAsString(value));
            case FORM -> Url.encode(value);
            case XML -> Escaping.escapeXml(value).replace("'", "&apos;");
            case MULTIPART, PROTOBUF, OTHER -> value;
        };
    }
}
