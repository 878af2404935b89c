package dev.sonde.http.session;

import static java.util.stream.Collectors.groupingBy;

import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.NamedValues;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.PlaceholderSyntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What one user has been handed, cookies aside: tokens, and the values of rules. */
public final class SessionValues {
    private record Unread(Request request, List<HttpAnswer> answers) {}

    private final UserVariables variables;
    private final SessionPlan plan;
    private final int user;
    private final Tokens tokens;
    private final Map<String, String> values = new HashMap<>();
    private final List<Unread> unread = new ArrayList<>();
    private final Set<String> awaited = new HashSet<>();
    private String bearer = "";

    public SessionValues(UserVariables variables, int user) {
        this(variables, user, new Tokens());
    }

    private SessionValues(UserVariables variables, int user, Tokens tokens) {
        this.variables = variables;
        this.plan = variables.plan();
        this.user = user;
        this.tokens = tokens;
    }

    /** A copy for another user, with the same values, and with the same tokens if that user shares the session. */
    public synchronized SessionValues copyFor(int otherUser, boolean sameSession) {
        readValues();
        SessionValues copy = new SessionValues(variables, otherUser, sameSession ? tokens.copy() : new Tokens());
        copy.values.putAll(values);
        copy.bearer = sameSession ? bearer : "";
        return copy;
    }

    /** Keeps the answers to a request, as given, for when something is needed from them. Reads nothing. */
    public void notice(Request request, List<HttpAnswer> answers) {
        answers.forEach(tokens::notice);
        if (!plan.rules().isEmpty() && answers.get(0).status() < 400) {
            unread.add(new Unread(request, answers));
        }
    }

    /** Reads what has been noticed, so that later pages cannot push it out. */
    public void read() {
        tokens.read();
        readValues();
    }

    /**
     * Notes that the rule's source is about to be sent to fill this rule, so that the answer goes to it and not to
     * another rule with the same source.
     */
    public void await(ExtractionRule rule) {
        readValues();
        awaited.add(rule.name());
    }

    /** Hands over the tokens, and the values of rules that have a secret's name or were sent under one. */
    public void reportSecrets(Request sent, LearnedSecrets secrets) {
        secrets.addAll(List.of(bearer));
        secrets.addAll(tokens.values());
        if (!values.isEmpty()) {
            values.forEach(secrets::addNamed);
            NamedValues.of(sent).forEach(field -> secrets.addNamed(field.getKey(), field.getValue()));
        }
    }

    public void setBearer(String token) {
        bearer = token;
    }

    public void forgetCsrf() {
        tokens.forgetCsrf();
    }

    public static boolean takesCsrf(Request request) {
        return Tokens.hasPlaceIn(request);
    }

    public boolean hasCsrfFor(Request request, Map<String, String> cookies) {
        return tokens.haveOneFor(request, cookies);
    }

    /** The rules whose values the request needs, and no answer has held yet. */
    public List<ExtractionRule> missing(Request request) {
        readValues();
        Request whole = withHeaders(request);
        return plan.rules().stream()
                .filter(rule -> whole.placeholders().contains(rule.name()) && !values.containsKey(rule.name()))
                .toList();
    }

    /** The names among the {@link #missing} for which only an empty or stale value could be sent. */
    public List<String> unknown(Request request) {
        return missing(request).stream()
                .filter(rule -> !rule.hasHarmlessFallback()
                        && variables.own(rule.name(), user).isEmpty())
                .map(ExtractionRule::name)
                .toList();
    }

    /** The request as it is sent. */
    public Request fill(Request request, Map<String, String> cookies) {
        readValues();
        Map<String, String> live = new HashMap<>(values);
        List<String> added = new ArrayList<>();
        Request placed = tokens.putInto(withBearer(withHeaders(request)), cookies, token -> {
            String name = Secrets.PREFIX + "LIVE_" + added.size();
            added.add(name);
            live.put(name, token);
            return "${" + name + "}";
        });
        Request filled = variables.fill(Placeholders.declaring(placed, added), user, live);
        return filled.withoutHeaders(
                header -> header.is("Authorization") && header.value().matches("\\w+ +"));
    }

    private Request withHeaders(Request request) {
        if (plan.headers().isEmpty()) {
            return request;
        }
        List<Header> headers = new ArrayList<>(plan.withoutOwnHeaders(request).headers());
        headers.addAll(plan.headers());
        return Placeholders.declaring(
                request.withHeaders(headers),
                plan.headers().stream()
                        .flatMap(header -> PlaceholderSyntax.namesIn(header.value()).stream())
                        .toList());
    }

    private Request withBearer(Request request) {
        Optional<String> given = request.header("Authorization");
        if (bearer.isEmpty()
                || plan.headers().stream().anyMatch(header -> header.is("Authorization"))
                || given.filter(value -> SessionNames.isChosen(value, request) || value.matches("(?i)Basic .*"))
                        .isPresent()) {
            return request;
        }
        return request.withoutHeaders(header -> header.is("Authorization"))
                .withHeader("Authorization", "Bearer " + bearer);
    }

    private void readValues() {
        for (Unread one : unread) {
            if (one.request().method().equals("DELETE")) {
                // The last id in the path names what is gone.
                PlaceholderSyntax.namesIn(one.request().parsedUrl().path()).stream()
                        .reduce((first, second) -> second)
                        .ifPresent(values::remove);
            }
            plan.rules().stream()
                    .filter(rule -> rule.readsAnswerTo().test(one.request()))
                    .collect(groupingBy(ExtractionRule::extractor))
                    .forEach((extractor, rules) -> one.answers().stream()
                            .flatMap(answer -> extractor.from(answer).stream())
                            .findFirst()
                            .ifPresent(value ->
                                    rulesToFill(rules, one.request()).forEach(rule -> values.put(rule.name(), value))));
        }
        unread.clear();
    }

    /** A recording may create several things on one route. Each keeps its own name, in the order of creation. */
    private List<ExtractionRule> rulesToFill(List<ExtractionRule> rules, Request request) {
        List<ExtractionRule> own =
                rules.stream().filter(rule -> rule.isSource(request)).toList();
        List<ExtractionRule> candidates = own.isEmpty() ? rules : own;
        return candidates.stream()
                .filter(rule -> !values.containsKey(rule.name()))
                .min(Comparator.comparing(rule -> !awaited.contains(rule.name())))
                .map(List::of)
                .orElse(candidates);
    }
}
