package dev.sonde.http.session;

import dev.sonde.common.InputException;
import dev.sonde.http.text.JsonPath;
import dev.sonde.http.text.Url;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jsoup.nodes.Element;
import org.jsoup.select.Evaluator;
import org.jsoup.select.QueryParser;
import org.jsoup.select.Selector;

/** Takes one value from an answer. It is written {@code KIND:EXPRESSION}, and equal by that text. */
public final class Extractor {
    private static final int MAX_VALUE_CHARS = 256 << 10;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
    private static final Pattern ATTRIBUTE = Pattern.compile("(?s)(.+)@([\\w:-]+)");

    private final String text;
    private final Function<HttpAnswer, Optional<String>> find;

    public Extractor(String text) {
        this.text = text;
        String[] parts = text.split(":", 2);
        String expression = parts.length == 2 ? parts[1].strip() : "";
        try {
            find = switch (expression.isEmpty() ? "" : parts[0].strip().toLowerCase(Locale.ROOT)) {
                case "regex" -> regex(Pattern.compile(expression));
                case "json" -> json(new JsonPath(expression));
                case "header" -> header(expression.split("\\s*~\\s*", 2));
                case "cookie" ->
                    answer -> Optional.ofNullable(answer.cookies().get(expression))
                            .map(Url::decode);
                case "css" -> css(expression);
                case "field" ->
                    answer -> answer.html().getElementsByAttributeValue("name", expression).stream()
                            .findFirst()
                            .map(Extractor::valueOf);
                default ->
                    throw new InputException("'" + text + "' does not say where the value is. Start it with regex:,"
                            + " json:, header:, cookie:, css: or field:, as in json:$.id.");
            };
        } catch (PatternSyntaxException e) {
            throw new InputException("'" + text + "' is no regular expression: " + e.getDescription() + ".", e);
        } catch (Selector.SelectorParseException e) {
            throw new InputException("'" + text + "' is no CSS selector. Write it like css:form#pay input@value.", e);
        }
    }

    Optional<String> from(HttpAnswer answer) {
        return find.apply(answer).filter(Extractor::isUsable);
    }

    /** A value with a line break could not go into a header, and is no id or token. */
    static boolean isUsable(String value) {
        return !value.isEmpty()
                && value.length() <= MAX_VALUE_CHARS
                && !CONTROL.matcher(value).find();
    }

    static String valueOf(Element element) {
        if (element.hasAttr("value")) {
            return element.attr("value");
        }
        return element.hasAttr("content") ? element.attr("content") : element.text();
    }

    private static Function<HttpAnswer, Optional<String>> regex(Pattern pattern) {
        return answer -> firstGroup(pattern, answer.text());
    }

    private static Function<HttpAnswer, Optional<String>> json(JsonPath path) {
        return answer -> path.firstIn(answer.json());
    }

    private static Function<HttpAnswer, Optional<String>> header(String[] nameAndPart) {
        String name = nameAndPart[0];
        if (nameAndPart.length == 1) {
            return answer -> answer.header(name);
        }
        Pattern part = Pattern.compile(nameAndPart[1]);
        // A part of a URL is escaped again wherever it is put.
        return answer -> answer.headers(name).stream()
                .flatMap(value -> firstGroup(part, value).stream())
                .findFirst()
                .map(value -> name.equalsIgnoreCase("Location") ? Url.decode(value) : value);
    }

    private static Function<HttpAnswer, Optional<String>> css(String expression) {
        Matcher attribute = ATTRIBUTE.matcher(expression);
        String name = attribute.matches() ? attribute.group(2) : "";
        Evaluator selector = QueryParser.parse(name.isEmpty() ? expression : attribute.group(1));
        return answer -> Optional.ofNullable(answer.html().selectFirst(selector))
                .map(element -> name.isEmpty() ? valueOf(element) : element.attr(name));
    }

    private static Optional<String> firstGroup(Pattern pattern, String text) {
        Matcher found = pattern.matcher(text);
        return found.find() ? Optional.ofNullable(found.group(Math.min(1, found.groupCount()))) : Optional.empty();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Extractor extractor && text.equals(extractor.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
