package dev.sonde.http.session;

import static java.util.stream.Collectors.joining;

import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.NamedValues;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.OfferedValues.Offer;
import dev.sonde.http.text.Url;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Goes through one recording in order, and puts a placeholder where a request repeats what an answer handed out. */
final class Correlation {
    private static final String CSRF = Secrets.PREFIX + "CSRF";
    private static final String SESSION_ID = Secrets.PREFIX + "JSESSIONID";

    private final boolean logsIn;
    private final Function<Offer, Optional<String>> nameOf;
    private final OfferedValues offers = new OfferedValues();

    /** Values that {@link Tokens} finds without a rule. */
    private final Set<String> tokens = new HashSet<>();

    private final Set<String> cookiesHandedOut = new HashSet<>();

    Correlation(boolean logsIn, Function<Offer, Optional<String>> nameOf) {
        this.logsIn = logsIn;
        this.nameOf = nameOf;
    }

    /** The request with live values in place of stale ones. */
    Request next(Request recorded, HttpAnswer answer, PageTokens page) {
        Set<String> used = new HashSet<>();
        List<String> segments = List.of(recorded.parsedUrl().path().split("/", -1));
        Request named = NamedValues.replace(
                withoutStaleCookies(recorded),
                (name, value) -> placeholder(nameFor(name, value, segments, recorded), value, used));
        Request live = Placeholders.declaring(withLivePath(named, used), used);

        tokens.addAll(page.csrf().values());
        tokens.addAll(page.sessionIds().values());
        answer.cookies().forEach((name, value) -> {
            if (Tokens.isTokenCookie(name) || SessionNames.isSessionId(name)) {
                tokens.add(Url.decode(value));
            }
            // A page that anyone can ask for began this session, and will begin one for each user.
            if (!recorded.isWrite()
                    && recorded.parsedUrl().query().isEmpty()
                    && !recorded.header("Cookie").orElse("").contains(name + "=")) {
                cookiesHandedOut.add(name);
            }
        });
        offers.add(live, answer);
        return live;
    }

    private Optional<String> nameFor(String name, String written, List<String> segments, Request request) {
        if (written.isEmpty() || name.equalsIgnoreCase("Cookie") || SessionNames.isPassword(name)) {
            return Optional.empty();
        }
        String value = request.header(name).isPresent() ? written : Url.decode(written);
        boolean automatic = SessionNames.isCsrf(name) || SessionNames.isSessionId(name);
        List<String> kinds = OfferedValues.kind(name).isEmpty() ? segments : List.of(name);
        Optional<Offer> offer = Optional.empty();
        if (!automatic || !tokens.contains(value)) {
            Optional<Offer> known = offers.find(kinds, value);
            offer = known.isEmpty() && Secrets.isSecret(name) ? offers.search(name, value) : known;
            offers.use(kinds, value);
        }
        if (offer.isPresent()) {
            return offer.flatMap(nameOf);
        }
        // One name for all, so that requests that differ only in a stale token are one request.
        if (SessionNames.isCsrf(name) && (logsIn || tokens.contains(value))) {
            return Optional.of(CSRF);
        }
        return SessionNames.isSessionId(name) && logsIn ? Optional.of(SESSION_ID) : Optional.empty();
    }

    private Request withLivePath(Request request, Set<String> used) {
        Url url = request.parsedUrl();
        String[] recorded = url.path().split("/", -1);
        List<String> segments = new ArrayList<>(List.of(""));
        for (int i = 1; i < recorded.length; i++) {
            String value = recorded[i].split(";", 2)[0];
            List<String> kind = List.of(recorded[i - 1]);
            Optional<String> name = offers.find(kind, Url.decode(value)).flatMap(nameOf);
            offers.use(kind, Url.decode(value));
            segments.add(placeholder(name, value, used) + recorded[i].substring(value.length()));
        }
        String target =
                String.join("/", segments) + url.target().substring(url.path().length());
        return request.withUrl(new Url(url.origin(), url.userInfo(), target).toString());
    }

    private static String placeholder(Optional<String> name, String otherwise, Set<String> used) {
        name.ifPresent(used::add);
        return name.map(one -> "${" + one + "}").orElse(otherwise);
    }

    private Request withoutStaleCookies(Request request) {
        if (logsIn) {
            return request.withoutHeaders(header -> header.is("Cookie"));
        }
        if (cookiesHandedOut.isEmpty()) {
            return request;
        }
        return request.withHeaderValues(header -> header.is("Cookie") ? notHandedOut(header.value()) : header.value())
                .withoutHeaders(header -> header.is("Cookie") && header.value().isEmpty());
    }

    private String notHandedOut(String cookies) {
        return Pattern.compile(";\\s*")
                .splitAsStream(cookies)
                .filter(pair -> !cookiesHandedOut.contains(pair.split("=", 2)[0]))
                .collect(joining("; "));
    }
}
