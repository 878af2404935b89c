package dev.sonde.http.session;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.BodySyntax;
import dev.sonde.http.request.NamedValues;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** One user's CSRF tokens and session ids. Pages are read only when a request needs something from them. */
final class Tokens {
    private static final int MAX_UNREAD = 4;

    /** Cookies that a page's script copies into a header. Others with such names hold the server's own secret. */
    private static final Pattern TOKEN_COOKIE = Pattern.compile("(?i)[cx]srf[-_]?token");

    private final Deque<HttpAnswer> unread = new ArrayDeque<>();
    private final Map<String, String> csrf = new HashMap<>();
    private final Map<String, String> sessionIds = new HashMap<>();
    private String newest = "";
    private String field = "";
    private String header = "X-CSRF-TOKEN";

    synchronized Tokens copy() {
        read();
        Tokens copy = new Tokens();
        copy.csrf.putAll(csrf);
        copy.sessionIds.putAll(sessionIds);
        copy.newest = newest;
        copy.field = field;
        copy.header = header;
        return copy;
    }

    void notice(HttpAnswer answer) {
        unread.addLast(answer);
        if (unread.size() > MAX_UNREAD) {
            unread.removeFirst();
        }
    }

    void read() {
        while (!unread.isEmpty()) {
            PageTokens page = PageTokens.of(unread.removeFirst());
            sessionIds.putAll(page.sessionIds());
            if (!page.csrf().isEmpty()) {
                csrf.clear();
                csrf.putAll(page.csrf());
                newest = page.csrf().values().iterator().next();
                field = page.field().isEmpty() ? field : page.field();
                header = page.header().isEmpty() ? header : page.header();
            }
        }
    }

    /** Those that have been read. */
    List<String> values() {
        List<String> all = new ArrayList<>(csrf.values());
        all.addAll(sessionIds.values());
        return all;
    }

    void forgetCsrf() {
        read();
        csrf.clear();
        newest = "";
    }

    /** Whether the request has a place for a CSRF token that is Sonde's to fill. */
    static boolean hasPlaceIn(Request request) {
        return NamedValues.of(request).stream()
                .anyMatch(named ->
                        SessionNames.isCsrf(named.getKey()) && !SessionNames.isChosen(named.getValue(), request));
    }

    /** A cookie will not do for a form, whose token Spring expects in a masked form. */
    boolean haveOneFor(Request request, Map<String, String> cookies) {
        read();
        boolean inField = hasPlaceIn(request.withHeaders(List.of())) || isForm(request);
        boolean inHeader = request.headers().stream().anyMatch(one -> SessionNames.isCsrf(one.name()));
        return !newest.isEmpty() || (tokenCookie(cookies).isPresent() && (inHeader || !inField));
    }

    /** Puts the live tokens in their places, and adds one to a write that has none. */
    Request putInto(Request request, Map<String, String> cookies, UnaryOperator<String> placeholderFor) {
        List<String> names =
                NamedValues.of(request).stream().map(Map.Entry::getKey).toList();
        if (!request.isWrite()
                && names.stream().noneMatch(name -> SessionNames.isCsrf(name) || SessionNames.isSessionId(name))) {
            return request;
        }
        read();
        Request placed = request.isWrite() && names.stream().noneMatch(SessionNames::isCsrf)
                ? withPlace(request, cookies)
                : request;
        return NamedValues.replace(
                placed,
                (name, value) -> SessionNames.isChosen(value, placed)
                        ? value
                        : live(name, placed.header(name).isPresent(), cookies)
                                .map(placeholderFor)
                                .orElse(value));
    }

    private Request withPlace(Request request, Map<String, String> cookies) {
        Optional<String> form = request.body().text().filter(text -> isForm(request));
        if (!newest.isEmpty() && !field.isEmpty() && form.isPresent()) {
            return request.withBody(Body.of(form.get() + (form.get().isEmpty() ? "" : "&") + Url.encode(field) + "="));
        }
        return tokenCookie(cookies)
                .map(cookie -> headerFor(cookie.getKey()))
                .or(() -> newest.isEmpty() ? Optional.empty() : Optional.of(header))
                .map(name -> request.withHeader(name, ""))
                .orElse(request);
    }

    /** XSRF-TOKEN goes back as X-XSRF-TOKEN, and Django's csrftoken as X-CSRFToken. */
    private static String headerFor(String cookie) {
        return "X-" + cookie.replace('_', '-');
    }

    private Optional<String> live(String name, boolean isHeader, Map<String, String> cookies) {
        if (SessionNames.isSessionId(name)) {
            return cookies.entrySet().stream()
                    .filter(cookie -> cookie.getKey().equalsIgnoreCase(name))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .or(() -> Optional.ofNullable(sessionIds.get(SessionNames.lower(name))));
        }
        if (!SessionNames.isCsrf(name)) {
            return Optional.empty();
        }
        Optional<Map.Entry<String, String>> cookie = tokenCookie(cookies);
        boolean echoesCookie = isHeader
                && cookie.isPresent()
                && name.equalsIgnoreCase(headerFor(cookie.get().getKey()));
        return echoesCookie || newest.isEmpty()
                ? cookie.map(one -> Url.decode(one.getValue())).filter(Extractor::isUsable)
                : Optional.of(csrf.getOrDefault(Url.decode(name), newest));
    }

    private static Optional<Map.Entry<String, String>> tokenCookie(Map<String, String> cookies) {
        return cookies.entrySet().stream()
                .filter(cookie ->
                        isTokenCookie(cookie.getKey()) && !cookie.getValue().isEmpty())
                .findFirst();
    }

    static boolean isTokenCookie(String name) {
        return TOKEN_COOKIE.matcher(name).matches();
    }

    private static boolean isForm(Request request) {
        return BodySyntax.of(request) == BodySyntax.FORM;
    }
}
