package dev.sonde.http.request;

import dev.sonde.http.text.PlaceholderSyntax;
import dev.sonde.http.text.Url;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where a request names a change in its path, its parameters or a header, whatever its method is. */
final class NamedChange {
    /** Frameworks take the method from a parameter or header of such a name. */
    private static final Pattern OVERRIDE =
            Pattern.compile("(?i)_+(http_?)?method|(x[-_])?(http[-_]?)?method[-_]?override|x-http-method|http_?method");

    /** Their value picks what the server does, so any value but a known read counts. */
    private static final Set<String> ACTIONS = ChangeWords.set("action act do cmd command");

    /** Their value may pick what the server does, or be an operator or a format. */
    private static final Set<String> SELECTORS =
            ChangeWords.set("op operation method task mode event func function fn verb submit dispatch handler");

    /** Drupal, Yii and OpenCart take the route from a parameter of such a name. */
    private static final Set<String> ROUTES = ChangeWords.set("q r route");

    /** Their value says what to look for. */
    private static final Set<String> FILTERS =
            ChangeWords.set("q query search term keyword keywords text filter sort name title tag status");

    private static final Set<String> READS = ChangeWords.set("get list view show read search find query fetch display"
            + " browse index info detail details count history preview export download print parse raw render status"
            + " lookup select report compare diff help opensearch");

    private static final Pattern HTTP_WRITE = Pattern.compile("(?i)post|put|patch");
    private static final Pattern STATEMENT = Pattern.compile("(?i)\\s*+(mutation\\b[\\s\\w]*+[({]|delete\\s++(from|data"
            + "|where)\\b|insert\\s++(into|data)\\b|(drop|truncate|alter)\\s++table\\b|update\\s++\\S++\\s++set\\b)");
    private static final Pattern ID = Pattern.compile("(?!v\\d)[^\\d$]*+[\\d$].*");

    /** Longer text is no name, and a search sends much of it. */
    private static final int MAX_NAME_CHARS = 200;

    private NamedChange() {}

    /** The word that names the change. It comes from a fixed list, or is a parameter's name, so it is fit to print. */
    static Optional<String> in(Request request) {
        Optional<String> overridden = request.headers().stream()
                .filter(header -> overrides(header.name(), header.value()))
                .map(Header::name)
                .findFirst();
        if (overridden.isPresent()) {
            return overridden;
        }
        Url url = request.parsedUrl();
        Stream<String> pairs = Stream.concat(
                Stream.of(url.query().split("[&;]", -1)),
                Stream.of(url.path().split("/", -1))
                        .flatMap(segment -> Stream.of(segment.split(";", -1)).skip(1)));
        // "/img/delete.png" is an icon, and "/files/delete/a.png" is not.
        String path = StaticAssets.includes(request)
                ? url.path().substring(0, url.path().lastIndexOf('/') + 1)
                : url.path();
        return inPath(decoded(path.replaceAll(";[^/]*+", "")))
                .or(() -> pairs.map(pair -> pair.replace('+', ' ').split("=", 2))
                        .flatMap(pair -> inParameter(pair[0], pair.length > 1 ? pair[1] : "").stream())
                        .findFirst())
                .or(() -> NamedValues.of(request.withUrl("/").withHeaders(List.of())).stream()
                        .flatMap(field -> inParameter(field.getKey(), field.getValue()).stream())
                        .findFirst());
    }

    private static Optional<String> inPath(String path) {
        String[] segments = path.replaceFirst("/$", "").split("[/\\\\:!]++", -1);
        for (int i = 0; i < segments.length; i++) {
            String segment = segments[i];
            boolean last = i == segments.length - 1;
            // In "/users/bob/follow", a name stands where an id would.
            boolean afterId = (i > 0 && ID.matcher(segments[i - 1]).matches())
                    || (last && i > 1 && segments[i - 2].endsWith("s"));
            if (segment.length() > 1 && segment.length() <= MAX_NAME_CHARS) {
                Optional<String> verb = afterId ? ChangeWords.anyVerbIn(segment) : ChangeWords.verbIn(segment);
                verb = verb.or(() -> last ? ChangeWords.verbEnding(segment) : Optional.empty());
                // In "users.setPhoto", the verb follows what it acts on.
                verb = verb.or(() -> Stream.of(segment.split("\\.", -1))
                        .skip(1)
                        .flatMap(part -> ChangeWords.anyVerbIn(part).stream())
                        .findFirst());
                if (verb.isPresent()) {
                    return verb.map(NamedChange::printable);
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<String> inParameter(String writtenName, String writtenValue) {
        String name = decoded(writtenName).strip();
        String value = decoded(writtenValue).strip();
        List<String> words = ChangeWords.words(name);
        if (words.isEmpty() || name.length() > MAX_NAME_CHARS) {
            return Optional.empty();
        }
        if (overrides(name, value)) {
            return Optional.of(name);
        }
        if (STATEMENT.matcher(value).lookingAt()) {
            return Optional.of("a statement that writes");
        }
        // "enable_cache" and "change_type" are options of a read, and "add" and "add-to-cart" are not.
        boolean command = words.size() == 1 || words.contains("to") || words.contains("id") || value.isEmpty();
        Optional<String> inName = command ? ChangeWords.verbIn(name) : ChangeWords.destructiveIn(name);
        if (inName.isPresent() && !value.equalsIgnoreCase("false")) {
            return inName.map(NamedChange::printable);
        }
        return value.isEmpty() ? Optional.empty() : inValue(words.get(words.size() - 1), value);
    }

    private static Optional<String> inValue(String name, String value) {
        if (ACTIONS.contains(name) || SELECTORS.contains(name)) {
            boolean changes = Stream.of(value.split("[/,|]", -1))
                    .anyMatch(part -> ChangeWords.anyVerbIn(part).isPresent()
                            || HTTP_WRITE.matcher(part).matches());
            boolean unknown = ACTIONS.contains(name)
                    && ChangeWords.words(value).stream().noneMatch(READS::contains)
                    && !PlaceholderSyntax.PATTERN.matcher(value).matches();
            return changes || unknown ? Optional.of(name + "=") : Optional.empty();
        }
        if (ROUTES.contains(name) && value.contains("/") && !value.contains(" ")) {
            return inPath(value);
        }
        return FILTERS.contains(name) || value.length() > MAX_NAME_CHARS || value.contains(" ")
                ? Optional.empty()
                : Stream.of(value.split("/", -1))
                        .flatMap(part -> ChangeWords.destructiveInValue(part).stream())
                        .map(NamedChange::printable)
                        .findFirst();
    }

    private static boolean overrides(String name, String value) {
        return OVERRIDE.matcher(name).matches()
                && !value.isBlank()
                && !Request.READS.contains(value.strip().toUpperCase(Locale.ROOT));
    }

    /** A proxy and the server behind it may each decode once. */
    private static String decoded(String text) {
        return Url.decode(Url.decode(text));
    }

    /** A word that was written without breaks may go on with anything. */
    private static String printable(String word) {
        return word.replaceFirst(
                ".*?(delete|deletion|remove|removal|cancel|reset|destroy|purge|update|create).*", "$1");
    }
}
