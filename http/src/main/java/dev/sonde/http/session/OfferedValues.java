package dev.sonde.http.session;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/**
 * The values that a recording's answers have handed out so far. A random-looking value is known by itself. A short id
 * could be any number, so it counts only where a write created it, and only together with the kind of thing it names.
 */
final class OfferedValues {
    private static final int PAGES_SEARCHED = 20;
    private static final int MIN_SEARCHED_CHARS = 8;
    private static final int LEAD_CHARS = 40;
    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]{8,}");
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern ID = Pattern.compile("[\\w-]*\\d[\\w-]*");
    private static final Pattern ID_NAME = Pattern.compile("(?i)(id|key|number|ref)$");
    private static final Pattern LEAD = Pattern.compile("[A-Za-z_][\\w-]*\\W{1,8}$");
    private static final Set<String> WRAPPERS = Set.of("", "data", "result", "payload");

    /** The answer to {@code source} held {@code value}, which {@code extractor} finds. */
    record Offer(Request source, String extractor, String label, String value) {}

    private record Page(Request source, HttpAnswer answer) {}

    private final Map<String, Offer> offers = new HashMap<>();
    private final Set<String> sent = new HashSet<>();
    private final Deque<Page> recent = new ArrayDeque<>();

    /** Finds a value that a request sends as one of these kinds of thing. */
    Optional<Offer> find(List<String> kinds, String value) {
        return kinds.stream()
                .flatMap(kind -> Optional.ofNullable(offers.get(key(kind, value))).stream())
                .findFirst();
    }

    /** Notes that the client knows the value, so that an answer that only repeats it does not hand it out. */
    void use(List<String> kinds, String value) {
        kinds.forEach(kind -> sent.add(key(kind, value)));
    }

    /** Finds a token anywhere in the latest pages, as in a script or a link, by the text that leads up to it. */
    Optional<Offer> search(String name, String value) {
        if (value.length() < MIN_SEARCHED_CHARS || sent.contains(key(name, value))) {
            return Optional.empty();
        }
        for (Page page : recent) {
            String text = page.answer().text();
            int at = text.indexOf(value);
            Matcher lead = LEAD.matcher(at < 0 ? "" : text.substring(Math.max(0, at - LEAD_CHARS), at));
            if (lead.find()) {
                String extractor = "regex:" + Pattern.quote(lead.group()) + "([^\\s\"'&<>;]+)";
                if (new Extractor(extractor)
                        .from(page.answer())
                        .filter(value::equals)
                        .isPresent()) {
                    Offer offer = new Offer(page.source(), extractor, name, value);
                    offers.put(key(name, value), offer);
                    return Optional.of(offer);
                }
            }
        }
        return Optional.empty();
    }

    void add(Request source, HttpAnswer answer) {
        if (answer.status() >= 400) {
            return;
        }
        answer.header("Location").ifPresent(location -> addLocation(source, location));
        addJson(source, answer.json(), JsonPointer.empty(), "", "");
        Set<String> names = new HashSet<>();
        for (Element element : answer.html().select("input[type=hidden][name], meta[name]")) {
            String name = element.attr("name");
            if (names.add(name) && !name.isBlank()) {
                offer(new Offer(source, "field:" + name, name, Extractor.valueOf(element)), false);
            }
        }
        answer.cookies()
                .forEach((name, value) -> offer(new Offer(source, "cookie:" + name, name, Url.decode(value)), false));
        for (Header header : answer.headers()) {
            offer(new Offer(source, "header:" + header.name(), header.name(), header.value()), false);
        }
        if (!answer.text().isEmpty()) {
            recent.addFirst(new Page(source, answer));
            if (recent.size() > PAGES_SEARCHED) {
                recent.removeLast();
            }
        }
    }

    private void addLocation(Request source, String location) {
        List<String> segments = List.of(SessionNames.pathOf(location).split("/", -1));
        for (int i = 2; i < segments.size(); i++) {
            String kind = segments.get(i - 1);
            String extractor = "header:Location~(?:^|/)" + Pattern.quote(kind) + "/([^/?#;]+)";
            offer(new Offer(source, extractor, kind, Url.decode(segments.get(i))), source.isWrite());
        }
        String query = location.contains("?") ? location.split("[?#]", -1)[1] : "";
        for (String field : query.split("&", -1)) {
            String[] pair = field.split("=", 2);
            if (pair.length == 2) {
                String extractor = "header:Location~[?&]" + Pattern.quote(pair[0]) + "=([^&#]+)";
                String kind = kind(pair[0]).isEmpty() ? lastWord(SessionNames.pathOf(location)) : pair[0];
                offer(new Offer(source, extractor, kind, Url.decode(pair[1])), source.isWrite() && isIdName(pair[0]));
            }
        }
    }

    private void addJson(Request source, JsonNode node, JsonPointer at, String parent, String name) {
        if (node.isObject()) {
            node.properties()
                    .forEach(one ->
                            addJson(source, one.getValue(), at.appendProperty(one.getKey()), name, one.getKey()));
        } else if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                addJson(source, node.get(i), at.appendIndex(i), parent, name);
            }
        } else if (node.isTextual() || node.isIntegralNumber()) {
            String owner =
                    WRAPPERS.contains(parent) ? lastWord(source.parsedUrl().path()) : parent;
            offer(
                    new Offer(source, "json:" + at, kind(name).isEmpty() ? owner : name, node.asText()),
                    source.isWrite() && isIdName(name));
        }
    }

    private void offer(Offer offer, boolean created) {
        String value = offer.value();
        String key = key(offer.label(), value);
        boolean fresh = looksRandom(value)
                || (created && ID.matcher(value).matches())
                || (Secrets.isSecret(offer.label()) && !SessionNames.isPassword(offer.label()));
        if (fresh && Extractor.isUsable(value) && !sent.contains(key)) {
            offers.putIfAbsent(key, offer);
        }
    }

    private static boolean isIdName(String name) {
        return ID_NAME.matcher(name).find();
    }

    private static String lastWord(String path) {
        return Pattern.compile("/")
                .splitAsStream(path)
                .filter(segment -> segment.matches("[A-Za-z_.-]+"))
                .reduce("", (first, second) -> second);
    }

    private static String key(String name, String value) {
        return looksRandom(value) ? value : kind(name) + " " + value;
    }

    /** The same for orders, order, orderId and order_id; empty for a bare id. */
    static String kind(String name) {
        return ID_NAME.matcher(SessionNames.lower(name).replaceAll("[^a-z]", ""))
                .replaceFirst("")
                .replaceFirst("(ies|es|s|e|y)$", "");
    }

    private static boolean looksRandom(String value) {
        return value.length() >= 16
                && value.indexOf(' ') < 0
                && (UUID.matcher(value).find()
                        || WORD.matcher(value).results().anyMatch(word -> isRandomWord(word.group())));
    }

    private static boolean isRandomWord(String word) {
        long digits = word.chars().filter(Character::isDigit).count();
        long capitals = word.chars().filter(Character::isUpperCase).count();
        return digits == word.length()
                ? digits >= 16
                : digits >= 2 || (word.length() >= 16 && 4 * capitals > word.length() && capitals < word.length());
    }
}
