package dev.sonde.http.request;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sonde.common.InputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills {@code ${NAME}} from the environment, escaping each value for the place where it stands. */
public final class Placeholders {
    static final Pattern SYNTAX = Pattern.compile("\\$\\{([A-Za-z_][A-Za-z0-9_]*+)}");

    private final Map<String, String> environment;

    public Placeholders(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
    }

    /** The request with every {@code ${NAME}} in it declared a placeholder: for files that users write themselves. */
    public static Request declared(Request request) {
        List<String> texts =
                new ArrayList<>(List.of(request.url(), request.body().octets()));
        request.headers().forEach(header -> texts.add(header.value()));
        Set<String> names = new TreeSet<>();
        texts.forEach(text -> names.addAll(namesIn(text)));
        return new Request(
                request.method(),
                request.url(),
                request.headers(),
                request.body(),
                names,
                request.schema(),
                request.secrets());
    }

    /** The request with these names declared as well. */
    public static Request declaring(Request request, Collection<String> more) {
        Set<String> names = new TreeSet<>(request.placeholders());
        names.addAll(more);
        return new Request(
                request.method(),
                request.url(),
                request.headers(),
                request.body(),
                names,
                request.schema(),
                request.secrets());
    }

    /**
     * The request with these secrets back in place of their placeholders, exactly as they were written.
     *
     * @param inner the placeholders that the secrets may hold themselves
     */
    public static Request restored(Request request, Map<String, Secrets.Value> secrets, Set<String> inner) {
        Set<String> names = new TreeSet<>(request.placeholders());
        Map<String, String> written = new HashMap<>();
        List<String> known = new ArrayList<>();
        secrets.forEach((name, value) -> {
            if (request.placeholders().contains(name)) {
                names.remove(name);
                namesIn(value.written()).stream().filter(inner::contains).forEach(names::add);
                written.put(name, value.written());
                known.addAll(List.of(value.written(), value.plain()));
            }
        });
        UnaryOperator<String> restore = text -> new Placeholders(written).fill(text, written.keySet(), value -> value);
        Body body = request.body();
        return new Request(
                request.method(),
                restore.apply(request.url()),
                request.headers().stream()
                        .map(header -> new Header(header.name(), restore.apply(header.value())))
                        .toList(),
                body.text().map(restore).map(Body::of).orElseGet(() -> body.editOctets(restore)),
                names,
                request.schema(),
                request.secrets().withValues(known));
    }

    /** The names of all that is written like a placeholder in the text. */
    public static List<String> namesIn(String text) {
        return SYNTAX.matcher(text).results().map(found -> found.group(1)).toList();
    }

    /** Refuses, naming all missing variables at once, unless each of the requests can be filled. */
    public void check(Collection<Request> requests) {
        requireSet(requests);
        for (Request request : requests) {
            request.headers().stream()
                    .filter(Header::isAscii)
                    .forEach(header -> fill(header, request, Header::isSendable));
        }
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
            Header filled = fill(header, request, Header::hasLegalValue);
            if (!filled.value().isEmpty() || header.value().isEmpty()) {
                headers.add(filled);
            }
        }
        BodySyntax syntax = BodySyntax.of(request);
        Body body = request.body()
                .editOctets(octets -> fill(
                        octets, names, value -> new String(escape(value, syntax).getBytes(UTF_8), ISO_8859_1)));
        return new Request(request.method(), fill(request.url(), names, Url::encode), headers, body);
    }

    private Header fill(Header header, Request request, Predicate<Header> acceptable) {
        Header filled = new Header(header.name(), fill(header.value(), request.placeholders(), value -> value));
        if (!filled.equals(header) && !acceptable.test(filled)) {
            throw new InputException("With the value of " + String.join(" and ", namesIn(header.value())) + " in "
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
        return SYNTAX.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        names.contains(found.group(1))
                                ? escape.apply(environment.getOrDefault(found.group(1), ""))
                                : found.group()));
    }

    private static String escape(String value, BodySyntax syntax) {
        return switch (syntax) {
            case JSON -> new String(JsonStringEncoder.getInstance().quoteAsString(value));
            case FORM -> Url.encode(value);
            case XML ->
                value.replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("\"", "&quot;")
                        .replace("'", "&apos;");
            case MULTIPART, OTHER -> value;
        };
    }
}
