package dev.sonde.http.session;

import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.PlaceholderSyntax;
import dev.sonde.http.text.Url;
import java.util.Locale;
import java.util.regex.Pattern;

/** What frameworks call their tokens, passwords and login pages. */
public final class SessionNames {
    private static final Pattern CSRF =
            Pattern.compile("(?i)csrf|xsrf|authenticity_?token|RequestVerificationToken|anti[-_]?forgery|^_token$");
    private static final Pattern SESSION_ID = Pattern.compile("(?i)jsessionid|phpsessid");
    private static final Pattern PASSWORD = Pattern.compile("(?i)passw(or)?d|passphrase|pwd|^(pass|pw)$");
    private static final Pattern LOGIN_PAGE =
            Pattern.compile("(?i)[/_-](log[-_]?[io]n|sign[-_]?[io]n)(\\.\\w+)?/?(;[^/]*)?$");

    private SessionNames() {}

    static boolean isCsrf(String field) {
        return CSRF.matcher(field).find() && Secrets.isSecret(field);
    }

    /** A session id that a container writes into URLs. */
    static boolean isSessionId(String field) {
        return SESSION_ID.matcher(field).find();
    }

    static boolean isPassword(String field) {
        return PASSWORD.matcher(Url.decode(field)).find();
    }

    static boolean isLoginPage(String path) {
        return LOGIN_PAGE.matcher(path).find();
    }

    /** Whether the value is a variable that the user chose, or a rule's, and so not to be replaced. */
    static boolean isChosen(String value, Request request) {
        return PlaceholderSyntax.namesIn(value).stream()
                .anyMatch(name -> request.placeholders().contains(name) && !name.startsWith(Secrets.PREFIX));
    }

    /** The path of a URL or of a Location header, without parameters. */
    public static String pathOf(String location) {
        String target = Url.parse(location).map(Url::target).orElse("/" + location);
        return target.split("[?;]", 2)[0];
    }

    static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
