package dev.sonde.http.format;

import dev.sonde.common.InputException;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.request.RequestSchema;
import dev.sonde.http.secret.KnownSecrets;
import dev.sonde.http.text.Url;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A request while a reader puts it together. */
public final class RequestDraft {
    public static final String FORM = "application/x-www-form-urlencoded";

    // Marks a placeholder until the request is built. Letters and digits pass through every encoding unchanged, and
    // cannot be confused with another tool's ${...}.
    public static final String OPEN = "0sonde0variable0";
    private static final String CLOSE = "0elbairav0ednos0";
    private static final Pattern MARK = Pattern.compile(OPEN + "(\\w+?)" + CLOSE);
    private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*+://|/");

    private final String method;
    private final List<Header> headers = new ArrayList<>();
    private String url;
    private Body body = Body.EMPTY;

    /** A URL without a scheme is HTTP, as curl and Postman have it. */
    public RequestDraft(String method, String url) {
        this.method = method.strip().toUpperCase(Locale.ROOT);
        String bare = url.strip().split("#", 2)[0];
        this.url = SCHEME.matcher(bare).lookingAt() ? bare : "http://" + bare;
    }

    /** Text that becomes the placeholder {@code ${name}} in the finished request. */
    public static String fromEnvironment(String name) {
        return OPEN + name + CLOSE;
    }

    /** The environment variable that Sonde asks for in place of a file's own variable. */
    public static String environmentName(String variable) {
        return "SONDE_" + variable.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]+", "_");
    }

    /** Appends text that is encoded already. */
    public void addQuery(String query) {
        if (!query.isEmpty()) {
            url += (url.endsWith("?") ? "" : url.contains("?") ? "&" : "?") + query.replace("#", "%23");
        }
    }

    public void addHeader(String name, String value) {
        headers.add(new Header(name.strip(), value.strip()));
    }

    public void setHeader(String name, String value) {
        removeHeader(name);
        addHeader(name, value);
    }

    public void removeHeader(String name) {
        headers.removeIf(header -> header.is(name.strip()));
    }

    public void defaultHeader(String name, String value) {
        if (!value.isEmpty() && headers.stream().noneMatch(header -> header.is(name))) {
            addHeader(name, value);
        }
    }

    public void basicAuth(String userAndPassword) {
        if (userAndPassword.contains(OPEN)) {
            // Base64 cannot hold a placeholder, but the client encodes a URL's user info after filling it.
            if (url.startsWith("/")) {
                throw new InputException("its basic authentication has a variable without a value; give it one");
            }
            url = url.replaceFirst("://", "://" + Url.encode(userAndPassword).replaceFirst("%3A", ":") + "@");
        } else {
            defaultHeader("Authorization", Header.basic(userAndPassword));
        }
    }

    /** The type holds unless a header names another. */
    public void body(Body content, String type) {
        body = content;
        if (content.size() > 0) {
            defaultHeader("Content-Type", type);
        }
    }

    public void body(Multipart parts) {
        body = parts.body();
        setHeader("Content-Type", Multipart.TYPE);
    }

    /** An {@link InputException} says why this is no request. It never quotes a value, which may be a secret. */
    public Request build(RequestSchema schema) {
        if (!Header.NAME.matcher(method).matches() || method.equals("CONNECT")) {
            throw new InputException("it has no request method that an application answers");
        }
        Set<String> names = new HashSet<>();
        UnaryOperator<String> declare = text -> MARK.matcher(text).replaceAll(found -> {
            names.add(found.group(1));
            return "\\${" + found.group(1) + "}";
        });
        Url parsed = Url.parse(declare.apply(url))
                .orElseThrow(() ->
                        new InputException("its URL is missing, has a variable for a host, or is not http or https"));
        List<Header> sent = new ArrayList<>();
        for (Header header : headers) {
            if (header.isReplayable() && !header.isSendable()) {
                throw new InputException(header.fault());
            }

            if (!(method.equals("GET") && header.isCacheCondition())) {
                sent.add(new Header(header.name(), declare.apply(header.value())));
            }
        }
        Body declared = body.editOctets(declare);
        return new Request(method, parsed.toString(), sent, declared, names, schema, KnownSecrets.NONE, false);
    }

    public Request build() {
        return build(RequestSchema.NONE);
    }
}
