package dev.sonde.http.session;

import dev.sonde.common.io.Texts;
import dev.sonde.http.format.RequestSource;
import dev.sonde.http.format.har.HarReader;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.OfferedValues.Offer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What HAR files tell of a session: its login, and which values to take afresh. The same files give the same names. */
public final class RecordedSessions {
    private static final int MAX_RULES = 1000;
    private static final int MAX_TOKEN_PAGES = 3;
    private static final Pattern HAR_START = Pattern.compile("(?s)\\s*\\{.*\"log\"\\s*:\\s*\\{");

    private final Predicate<Request> ours;
    private final Map<Request, Request> live = new HashMap<>();
    private final Set<Request> ofLogins = new HashSet<>();
    private final Map<List<Object>, ExtractionRule> rules = new LinkedHashMap<>();
    private final Map<String, Integer> usesOfName = new HashMap<>();
    private final List<Request> tokenPages = new ArrayList<>();

    /** Only the requests that pass {@code ours} count: a login at another site is never taken for the target's. */
    public RecordedSessions(Predicate<Request> ours) {
        this.ours = ours;
    }

    /**
     * Learns from the file if it is a recorded HAR.
     *
     * @param maySend whether a request of the file's login may be sent
     * @param logsInAnyway whether users log in by other means, which makes the recorded cookies stale
     * @return the file's login with live values, or nothing
     */
    public List<Request> add(Path file, Predicate<Request> maySend, boolean logsInAnyway) {
        List<RecordedExchange> entries = read(file);
        Optional<RecordedLogin> login = RecordedLogin.in(entries)
                .filter(found -> logsInAnyway
                        || found.steps().stream().filter(Request::isWrite).allMatch(maySend));
        login.ifPresent(found -> ofLogins.addAll(found.all()));
        Correlation correlation = new Correlation(logsInAnyway || login.isPresent(), this::nameOf);
        for (RecordedExchange entry : entries) {
            HttpAnswer answer = entry.answer();
            PageTokens page = PageTokens.of(answer);
            Request request = correlation.next(entry.request(), answer, page);
            live.putIfAbsent(entry.request(), request);
            if (!page.csrf().isEmpty()
                    && tokenPages.size() < MAX_TOKEN_PAGES
                    && !request.mayChangeData()
                    && request.placeholders().isEmpty()
                    && !isOfLogin(entry.request())) {
                tokenPages.add(request);
            }
        }
        return login.map(found -> found.steps().stream().map(this::live).toList())
                .orElse(List.of());
    }

    /** Whether the request, as recorded, belongs to a login and so to no pool. */
    public boolean isOfLogin(Request request) {
        return ofLogins.contains(request);
    }

    /** The request, as recorded, with placeholders for what is taken afresh. Any other request stays as it is. */
    public Request live(Request request) {
        return live.getOrDefault(request, request);
    }

    public List<ExtractionRule> rules() {
        return List.copyOf(rules.values());
    }

    public List<Request> tokenPages() {
        return List.copyOf(tokenPages);
    }

    /** Each thing that a write created has a name of its own; a page that is read again renews the one value. */
    private Optional<String> nameOf(Offer offer) {
        Request source = offer.source();
        List<Object> key = source.isWrite() ? List.of(offer) : List.of(source.url(), offer.extractor());
        if (!rules.containsKey(key) && rules.size() < MAX_RULES) {
            String base = ("LIVE_" + offer.label().toUpperCase(Locale.ROOT)).replaceAll("[^A-Z0-9]+", "_");
            int use = usesOfName.merge(base, 1, Integer::sum);
            rules.put(
                    key,
                    new ExtractionRule(
                            use == 1 ? base : base + "__" + use,
                            new Extractor(offer.extractor()),
                            request -> ExtractionRule.sameRoute(source, request),
                            Optional.of(source),
                            offer.value()));
        }
        return Optional.ofNullable(rules.get(key)).map(ExtractionRule::name);
    }

    /** A pipe can be read only once, and that is left to the reader of requests. */
    private List<RecordedExchange> read(Path file) {
        return Files.isRegularFile(file) && HAR_START.matcher(Texts.head(file)).lookingAt()
                ? RequestSource.read(file, this::entries)
                : List.of();
    }

    private List<RecordedExchange> entries(RequestSource source) {
        if (!source.text().contains("\"entries\"")) {
            return List.of();
        }
        HarReader.Har har = HarReader.read(source);
        return har.saved()
                ? List.of()
                : har.entries().stream()
                        .filter(entry -> ours.test(entry.request()))
                        .map(entry -> new RecordedExchange(
                                entry.request(), entry.json().path("response")))
                        .toList();
    }
}
