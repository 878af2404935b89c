package dev.sonde.http.session;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.http.request.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the rules that users write: {@code NAME=KIND:EXPRESSION [from ROUTE]}. */
public final class WrittenRules {
    /** Needs no rule: the last segment of the Location with which a write was answered. */
    private static final String CREATED_ID = "CREATED_ID";

    private static final Pattern RULE =
            Pattern.compile("(?s)([A-Za-z_]\\w*)\\s*=\\s*(.+?)(?:\\s+(?i:from)\\s+((?:[A-Za-z]+ +)?/\\S*))?");

    private WrittenRules() {}

    /**
     * The rules, with the one for {@code ${CREATED_ID}} where a request uses that.
     *
     * @param requests in the order of their files; each rule's source is looked for among them
     * @param routes turns a route into a test
     */
    public static List<ExtractionRule> parse(
            List<String> texts, List<Request> requests, Function<String, Predicate<Request>> routes) {
        List<ExtractionRule> rules = new ArrayList<>();
        for (String text : texts) {
            Matcher parts = RULE.matcher(text.strip());
            if (!parts.matches()) {
                throw new InputException(Setting.EXTRACT + " '" + text + "' is not NAME=KIND:EXPRESSION. Write it like"
                        + " 'ORDER=json:$.id from POST /orders'.");
            }
            String name = parts.group(1);
            if (rules.stream().anyMatch(rule -> rule.name().equals(name))) {
                throw new InputException(Setting.EXTRACT + " has two rules for " + name + ". Keep one.");
            }
            String route = parts.group(3);
            Predicate<Request> from = route == null ? request -> true : routes.apply(route);
            Optional<Request> source = lastBeforeUse(name, from, requests);
            if (route != null) {
                source = source.or(() -> requests.stream()
                                .filter(from.and(
                                        request -> !request.placeholders().contains(name)))
                                .findFirst())
                        .or(() -> Optional.of(route.replaceFirst("(?i)^GET +", ""))
                                .filter(path -> path.startsWith("/") && !path.contains("*"))
                                .map(Request::get));
            }
            rules.add(new ExtractionRule(name, new Extractor(parts.group(2)), from, source, ""));
        }
        if (rules.stream().noneMatch(rule -> rule.name().equals(CREATED_ID))
                && requests.stream().anyMatch(request -> request.placeholders().contains(CREATED_ID))) {
            Optional<Request> creator = lastBeforeUse(CREATED_ID, Request::isWrite, requests);
            rules.add(new ExtractionRule(
                    CREATED_ID,
                    new Extractor("header:Location~([^/?#;]+)/?(?:[?#;].*)?$"),
                    request -> creator.map(one -> ExtractionRule.sameRoute(one, request))
                            .orElse(request.isWrite()),
                    creator,
                    ""));
        }
        return rules;
    }

    private static Optional<Request> lastBeforeUse(String name, Predicate<Request> from, List<Request> requests) {
        Optional<Request> last = Optional.empty();
        for (Request request : requests) {
            if (request.placeholders().contains(name)) {
                return last;
            }
            last = from.test(request) ? Optional.of(request) : last;
        }
        return Optional.empty();
    }
}
