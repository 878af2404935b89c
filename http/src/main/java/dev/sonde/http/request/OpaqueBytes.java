package dev.sonde.http.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.http.secret.KnownSecrets;
import dev.sonde.http.text.PlaceholderSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the bodies, and the parts of multipart bodies, that are not text. Nothing tells a password in them from any other
 * value, so each counts as a secret as a whole.
 */
public final class OpaqueBytes {
    private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f]");

    /** A short message of these formats can consist of printable characters. */
    private static final Pattern BINARY_TYPE =
            Pattern.compile("(?i)application/[\\w.+-]*(grpc|proto|thrift|avro|msgpack|cbor)");

    private static final Pattern BOUNDARY = Pattern.compile("(?m)^--.++");
    private static final Pattern BLANK_LINE = Pattern.compile("\\n\\r?\\n");
    private static final Pattern WORDS =
            Pattern.compile("[^\\p{Cntrl}\\uFFFD]{" + KnownSecrets.MIN_SOUGHT_CHARS + ",200}");

    /** Declared a secret where the given body was opaque, since a search puts control characters into text too. */
    private static final String AS_GIVEN = "the body as given";

    private OpaqueBytes() {}

    public static boolean isWholeBodyOf(Request request) {
        BodySyntax syntax = BodySyntax.of(request);
        Body body = request.body();
        if (body.size() == 0 || syntax == BodySyntax.MULTIPART || isHidden(body)) {
            return false;
        }
        boolean asGiven = !request.secrets().grown() || request.secrets().declares(AS_GIVEN);
        return BINARY_TYPE.matcher(request.header("Content-Type").orElse("")).lookingAt()
                || (syntax == BodySyntax.OTHER && body.text().isEmpty())
                || (asGiven && CONTROL.matcher(body.octets()).find());
    }

    /** The secrets of a request whose body is as it was given, with what its grown forms must know of that body. */
    public static KnownSecrets noteIn(KnownSecrets secrets) {
        return secrets.withNames(List.of(AS_GIVEN));
    }

    /** The request with other bytes in place of each run of opaque ones. */
    public static Request replace(Request request, UnaryOperator<Body> replacement) {
        if (BodySyntax.of(request) == BodySyntax.MULTIPART) {
            return request.withBody(request.body().editOctets(octets -> inParts(octets, replacement)));
        }
        return isWholeBodyOf(request) ? request.withBody(replacement.apply(request.body())) : request;
    }

    public static List<Body> in(Request request) {
        List<Body> found = new ArrayList<>();
        replace(request, opaque -> {
            found.add(opaque);
            return opaque;
        });
        return found;
    }

    /** The readable stretches of the request's opaque bytes, which a server may log. */
    public static List<String> textsIn(Request request) {
        List<String> texts = new ArrayList<>();
        for (Body opaque : in(request)) {
            ProtobufTexts.edit(opaque, value -> {
                WORDS.matcher(new String(value.bytes(), UTF_8))
                        .results()
                        .map(MatchResult::group)
                        .forEach(texts::add);
                return value;
            });
        }
        return texts;
    }

    private static boolean isHidden(Body bytes) {
        Matcher placeholder = PlaceholderSyntax.PATTERN.matcher(bytes.octets());
        return placeholder.matches() && Placeholders.namesFile(placeholder.group(1));
    }

    private static String inParts(String octets, UnaryOperator<Body> replacement) {
        Matcher first = BOUNDARY.matcher(octets);
        if (!first.find()) {
            return inPart(octets, replacement);
        }
        Matcher boundary =
                Pattern.compile("(?:^|\\r?\\n)" + Pattern.quote(first.group())).matcher(octets);
        StringBuilder edited = new StringBuilder();
        int copied = 0;
        for (; boundary.find(); copied = boundary.end()) {
            edited.append(inPart(octets.substring(copied, boundary.start()), replacement))
                    .append(boundary.group());
        }
        return edited + inPart(octets.substring(copied), replacement);
    }

    private static String inPart(String part, UnaryOperator<Body> replacement) {
        Matcher blank = BLANK_LINE.matcher(part);
        String head = blank.find() ? part.substring(0, blank.end()) : "";
        head = CONTROL.matcher(head).find() ? "" : head;
        Body content = new Body(part.substring(head.length()));
        boolean opaque = content.size() > 0
                && !isHidden(content)
                && (BINARY_TYPE.matcher(head).find()
                        || content.text().isEmpty()
                        || CONTROL.matcher(content.octets()).find());
        return opaque ? head + replacement.apply(content).octets() : part;
    }
}
