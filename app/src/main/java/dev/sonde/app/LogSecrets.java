package dev.sonde.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.OpaqueBytes;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import dev.sonde.http.secret.KnownSecrets;
import dev.sonde.http.secret.SecretMasker;
import dev.sonde.http.text.Url;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes the secrets out of a server's output: those that were sent, those that the server handed out, and whatever else
 * has a secret's name or shape.
 *
 * @param requests all that may be sent
 * @param environment fills their placeholders
 * @param learned the cookies and tokens so far
 */
public record LogSecrets(List<Request> requests, Map<String, String> environment, Supplier<List<String>> learned) {
    /** For a target that is sent no secret. */
    public static final LogSecrets NONE_KNOWN = new LogSecrets(List.of(), Map.of(), List::of);

    private static final int PREFIX_CHARS = KnownSecrets.MIN_SOUGHT_CHARS;

    /** A private key with all its lines, or else one line, so that a stray quote or bracket affects no other. */
    private static final Pattern PIECE =
            Pattern.compile("[^\\n\\x00]*?BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\\w+/=\\s]*+[^\\n\\x00]*+|[^\\n\\x00]++");

    /** A line of a stack trace. Some names of classes look random, and must stay readable. */
    private static final Pattern FRAME =
            Pattern.compile("\\s++at [\\w.$/<>@+-]++\\([\\w .:$-]*+\\)(?: ~?\\[[\\w.:!/?-]*+])?\\r?");

    /** Puts stars in their place, and keeps all else. The text has one character for each byte. */
    public String hideIn(String text) {
        Set<String> values = new HashSet<>();
        // There may be a session for each trial, which is too many to look for one by one.
        Map<String, Set<Integer>> lengthsByPrefix = new HashMap<>();
        known().flatMap(LogSecrets::spellings)
                .filter(values::add)
                .forEach(value -> lengthsByPrefix
                        .computeIfAbsent(value.substring(0, PREFIX_CHARS), prefix -> new HashSet<>())
                        .add(value.length()));
        return PIECE.matcher(text).replaceAll(piece -> {
            String line = piece.group();
            List<String> found = new ArrayList<>();
            for (int at = 0; at + PREFIX_CHARS <= line.length(); at++) {
                for (int length : lengthsByPrefix.getOrDefault(line.substring(at, at + PREFIX_CHARS), Set.of())) {
                    found.add(line.substring(at, Math.min(line.length(), at + length)));
                }
            }
            found.removeIf(value -> !values.contains(value));
            return Matcher.quoteReplacement(masked(line, found));
        });
    }

    private static String masked(String line, List<String> known) {
        return known.isEmpty() && FRAME.matcher(line).matches()
                ? line
                : new SecretMasker(KnownSecrets.NONE.withValues(known), Set.of(), (span, written) -> SecretMasker.STARS)
                        .inText(line, "log");
    }

    private Stream<String> known() {
        List<String> known = new ArrayList<>(learned.get());
        for (Request request : requests) {
            known.addAll(Secrets.of(request).values());
            known.addAll(OpaqueBytes.textsIn(withFiles(request)));
            request.placeholders().forEach(name -> known.addAll(valuesOf(name)));
        }
        return known.stream().distinct();
    }

    /** On a machine that did not save the input, its binary bodies come from files. */
    private Request withFiles(Request request) {
        Set<String> files = request.placeholders().stream()
                .filter(name -> Placeholders.namesFile(name) && environment.containsKey(name))
                .collect(Collectors.toSet());
        return files.isEmpty() ? request : new Placeholders(environment).fill(request.withPlaceholders(files));
    }

    /** With --login, each user may have an account of its own, as NAME_1 and NAME_2. */
    private Collection<String> valuesOf(String name) {
        return environment.entrySet().stream()
                .filter(variable -> variable.getKey().startsWith(name)
                        && variable.getKey().substring(name.length()).matches("(_\\d+)?"))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** A server may log a value with or without a URL's escapes, without its scheme or quotes, or one cookie of several. */
    private static Stream<String> spellings(String secret) {
        Stream<String> parts = Stream.of(secret.split("[;\\r\\n]", -1))
                .flatMap(part -> Stream.of(part, part.substring(part.indexOf('=') + 1)))
                .map(part -> part.strip().replaceAll("^(?i:Bearer|Basic|Token) +|^\"|\"$", ""));
        return Stream.concat(Stream.of(secret), parts)
                .distinct()
                .flatMap(value -> Stream.of(value, Url.encode(value), Url.decode(value)))
                .filter(value -> value.length() >= PREFIX_CHARS)
                .map(value -> new String(value.getBytes(UTF_8), ISO_8859_1));
    }
}
