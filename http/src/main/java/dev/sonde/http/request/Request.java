package dev.sonde.http.request;

import dev.sonde.http.secret.KnownSecrets;
import dev.sonde.http.secret.SecretMasker;
import dev.sonde.http.text.Url;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One HTTP request.
 *
 * @param url an absolute URL, or a path that a pool resolves against the target's origin
 * @param placeholders the names whose {@code ${NAME}} is filled from the environment; any other such text is literal
 * @param http2 whether it is sent as HTTP/2 from the connection's first byte, as every gRPC call is
 */
public record Request(
        String method,
        String url,
        List<Header> headers,
        Body body,
        Set<String> placeholders,
        RequestSchema schema,
        KnownSecrets secrets,
        boolean http2) {
    private static final Pattern GRPC_TYPE = Pattern.compile("(?i)application/grpc([+;].*)?");

    static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");

    public Request {
        headers = headers.stream().filter(Header::isReplayable).toList();
        placeholders = Set.copyOf(placeholders);
        http2 = http2 || isGrpc(headers);
    }

    public Request(String method, String url, List<Header> headers, Body body, Set<String> placeholders) {
        this(method, url, headers, body, placeholders, RequestSchema.NONE, KnownSecrets.NONE, false);
    }

    public Request(String method, String url, List<Header> headers, Body body) {
        this(method, url, headers, body, Set.of());
    }

    public static Request of(String method, String url) {
        return new Request(method, url, List.of(), Body.EMPTY);
    }

    public static Request get(String url) {
        return of("GET", url);
    }

    public Request withUrl(String other) {
        return new Request(method, other, headers, body, placeholders, schema, secrets, http2);
    }

    public Request withHeaders(List<Header> others) {
        return new Request(method, url, others, body, placeholders, schema, secrets, http2);
    }

    /** With one more header, after those that it has. */
    public Request withHeader(String name, String value) {
        return withHeaders(Stream.concat(headers.stream(), Stream.of(new Header(name, value)))
                .toList());
    }

    public Request withoutHeaders(Predicate<Header> unwanted) {
        return withHeaders(headers.stream().filter(unwanted.negate()).toList());
    }

    public Request withHeaderValues(Function<Header, String> valueOf) {
        return withHeaders(headers.stream()
                .map(header -> new Header(header.name(), valueOf.apply(header)))
                .toList());
    }

    public Request withBody(Body other) {
        return new Request(method, url, headers, other, placeholders, schema, secrets, http2);
    }

    public Request withSecrets(KnownSecrets others) {
        return new Request(method, url, headers, body, placeholders, schema, others, http2);
    }

    public Request withPlaceholders(Set<String> names) {
        return new Request(method, url, headers, body, names, schema, secrets, http2);
    }

    public Request withSchema(RequestSchema other) {
        return new Request(method, url, headers, body, placeholders, other, secrets, http2);
    }

    public Request withHttp2(boolean other) {
        return new Request(method, url, headers, body, placeholders, schema, secrets, other);
    }

    /** Edits the body as a whole, or each text of a protobuf body, whose lengths must follow. */
    public Request withEditedBody(UnaryOperator<Body> edit) {
        return withBody(BodySyntax.of(this) == BodySyntax.PROTOBUF ? ProtobufTexts.edit(body, edit) : edit.apply(body));
    }

    public boolean isGrpc() {
        return isGrpc(headers);
    }

    private static boolean isGrpc(List<Header> headers) {
        return headers.stream()
                .anyMatch(h ->
                        h.is("Content-Type") && GRPC_TYPE.matcher(h.value()).matches());
    }

    /** The method and the path, without the query. It may hold secrets, so it is a key and not for printing. */
    public String route() {
        return method + " " + parsedUrl().path();
    }

    /** Whether it is the same on the wire. The schema only bounds what may be made of it. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Request request
                && url.equals(request.url)
                && body.equals(request.body)
                && method.equals(request.method)
                && http2 == request.http2
                && headers.equals(request.headers)
                && placeholders.equals(request.placeholders);
    }

    @Override
    public int hashCode() {
        return Objects.hash(method, url, headers, body);
    }

    public Url parsedUrl() {
        return Url.parse(url).orElseThrow(() -> new IllegalArgumentException("Not an HTTP URL or a path"));
    }

    public Optional<String> header(String name) {
        return headers.stream().filter(h -> h.is(name)).map(Header::value).findFirst();
    }

    /** Whether the method may change the server's state. */
    public boolean isWrite() {
        return !READS.contains(method);
    }

    /** Of a request whose method is a read, the word by which it names a change all the same, such as "delete". */
    public Optional<String> namedChange() {
        return isWrite() ? Optional.empty() : NamedChange.in(this);
    }

    /** Whether it may change the server's state, by its method or by what it names. */
    public boolean mayChangeData() {
        return isWrite() || namedChange().isPresent();
    }

    /** {@code GET /path?query}, with secrets masked and control characters escaped: fit to print. */
    public String label() {
        return method + " " + SecretMasker.maskedUrl(new Url("", "", parsedUrl().target()), secrets);
    }

    /** The whole URL, with secrets masked and control characters escaped: fit to print. */
    public String maskedUrl() {
        return SecretMasker.maskedUrl(parsedUrl(), secrets);
    }

    @Override
    public String toString() {
        return method + " " + maskedUrl();
    }
}
