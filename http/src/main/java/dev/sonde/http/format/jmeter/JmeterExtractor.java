package dev.sonde.http.format.jmeter;

import dev.sonde.common.InputException;
import dev.sonde.http.text.JsonPath;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jsoup.select.QueryParser;
import org.jsoup.select.Selector;

/** An element of a JMeter plan that sets variables from an answer, put into the words of {@code --extract}. */
record JmeterExtractor(JmeterElement element, UnaryOperator<String> fill) {
    static final Pattern KINDS = Pattern.compile(".*(Extractor|PostProcessor)");

    private static final Pattern NAME_PROPERTY = Pattern.compile("(?i).*(refname|referenceNames?)|VAR");
    private static final Pattern ASSIGNMENT = Pattern.compile("vars\\.put(?:Object)?\\(\\s*+[\"']([^\"']++)");
    private static final Pattern TEMPLATE = Pattern.compile("([^$]*+)\\$([01])\\$([^$]*+)");
    private static final Pattern HEADER_LINE = Pattern.compile(
            "(?s)(?:\\(\\?[im]++\\))?\\^?([\\w-]++):(?: |\\\\s)?[*+]?+\\??+(.+?)(?:\\\\[rn]\\??|\\\\s|\\$)*");

    /** The variable becomes {@code before}, what the rule {@code KIND:EXPRESSION} finds, and {@code after}. */
    record Setting(String variable, String before, String rule, String after) {}

    /** The variables that it sets, whether or not a rule can say how. */
    List<String> variables() {
        List<String> names = new ArrayList<>();
        for (JmeterElement property : element.items()) {
            String text = property.xml().getTextContent();
            if (NAME_PROPERTY.matcher(property.xml().getAttribute("name")).matches()) {
                names.addAll(parts(text));
            }
            ASSIGNMENT.matcher(text).results().forEach(found -> names.add(found.group(1)));
        }
        return names;
    }

    /** An {@link InputException} says why no rule can do the same. */
    List<Setting> settings() {
        if (!element.text("Sample.scope").matches("|parent|all")) {
            throw new InputException("it reads a variable or a sub-sample, and a rule reads only the answer");
        }
        try {
            return switch (element.kind()) {
                case "JSONPostProcessor" -> jsonPaths();
                case "JMESPathExtractor" -> jmesPath();
                case "RegexExtractor" -> regex();
                case "BoundaryExtractor" -> boundary();
                case "HtmlExtractor" -> css();
                default -> throw new InputException("Sonde does not run this kind of element");
            };
        } catch (PatternSyntaxException | Selector.SelectorParseException e) {
            throw new InputException("its expression is not understood", e);
        }
    }

    private List<Setting> jsonPaths() {
        List<String> names = parts(element.text("JSONPostProcessor.referenceNames"));
        List<String> paths = parts(text("JSONPostProcessor.jsonPathExprs"));
        List<String> matches = parts(text("JSONPostProcessor.match_numbers"));
        if (names.size() != paths.size()) {
            throw new InputException("it does not have one path for each variable");
        }
        List<Setting> settings = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            settings.add(json(variable(names.get(i), i < matches.size() ? matches.get(i) : ""), paths.get(i)));
        }
        return settings;
    }

    private List<Setting> jmesPath() {
        String path = text("JMESExtractor.jmesPathExpr")
                .strip()
                .replace("[]", "[*]")
                .replaceAll("\\.?\"([^\"']*+)\"", "['$1']");
        if (!path.matches("(?:[\\w.*]|\\[(?:-?\\d++|\\*|'[^']*+')])++")) {
            throw new InputException("its JMESPath has more than names, indices and *");
        }
        return List.of(json(
                variable(element.text("JMESExtractor.referenceName"), text("JMESExtractor.matchNumber")),
                (path.startsWith("[") ? "$" : "$.") + path));
    }

    private static Setting json(String variable, String path) {
        try {
            var unused = new JsonPath(path);
        } catch (InputException e) {
            throw new InputException("its JSON path has more than names, indices, * and ..", e);
        }
        return new Setting(variable, "", "json:" + path, "");
    }

    private List<Setting> regex() {
        String regex = text("RegexExtractor.regex");
        int groups = Pattern.compile(regex).matcher("").groupCount();
        String variable = variable(element.text("RegexExtractor.refname"), text("RegexExtractor.match_number"));
        List<Setting> settings = new ArrayList<>();
        if (groups > 0) {
            settings.add(new Setting(variable + "_g1", "", searching("RegexExtractor", regex), ""));
        }
        Matcher template = TEMPLATE.matcher(text("RegexExtractor.template"));
        if (template.matches() && (groups > 0 || template.group(2).equals("0"))) {
            String rule = searching("RegexExtractor", template.group(2).equals("0") ? "(" + regex + ")" : regex);
            settings.add(new Setting(variable, template.group(1), rule, template.group(3)));
        } else if (settings.isEmpty()) {
            throw new InputException("its template is not $0$ or $1$");
        }
        return settings;
    }

    private List<Setting> boundary() {
        String left = text("BoundaryExtractor.lboundary");
        String right = text("BoundaryExtractor.rboundary");
        String regex =
                (left.isEmpty() ? "^" : escaped(left)) + (right.isEmpty() ? "((?s).*)" : "((?s).*?)" + escaped(right));
        String variable = variable(element.text("BoundaryExtractor.refname"), text("BoundaryExtractor.match_number"));
        return List.of(new Setting(variable, "", searching("BoundaryExtractor", regex), ""));
    }

    private List<Setting> css() {
        String selector = text("HtmlExtractor.expr").strip();
        String attribute = text("HtmlExtractor.attribute").strip();
        if (selector.isEmpty() || !attribute.matches("[\\w:-]*")) {
            throw new InputException("its selector or attribute is not understood");
        }
        var unused = QueryParser.parse(selector);
        return List.of(new Setting(
                variable(element.text("HtmlExtractor.refname"), text("HtmlExtractor.match_number")),
                "",
                "css:" + selector + (attribute.isEmpty() ? "" : "@" + attribute),
                ""));
    }

    /** The rule that looks for the expression where the element's "Field to check" says. */
    private String searching(String kind, String regex) {
        String field = element.text(kind + ".useHeaders").strip();
        if (field.matches("(?i)|false")) {
            return "regex:" + unpadded(regex);
        }
        Matcher line = HEADER_LINE.matcher(regex);
        if (!field.equalsIgnoreCase("true") || !line.matches()) {
            throw new InputException("it reads neither the body nor a header that it names");
        }
        Pattern value = Pattern.compile("^" + line.group(2) + (line.end(2) < regex.length() ? "(?!\\S)" : ""));
        return "header:" + line.group(1) + "~" + unpadded(value.pattern());
    }

    /** A rule's expression is read without the blanks around it. */
    private static String unpadded(String regex) {
        return !regex.isEmpty() && regex.equals(regex.strip()) ? regex : "(?:" + regex + ")";
    }

    private static String escaped(String text) {
        return text.replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0");
    }

    /** Match 0 is any match, so the first will do. A negative number asks for all, of which the first is NAME_1. */
    private static String variable(String name, String matchNumber) {
        if (!matchNumber.strip().matches("|0|1|-\\d++")) {
            throw new InputException("it takes a match other than the first");
        }
        return name.strip() + (matchNumber.strip().startsWith("-") ? "_1" : "");
    }

    private String text(String property) {
        return fill.apply(element.text(property));
    }

    private static List<String> parts(String text) {
        return Pattern.compile(";").splitAsStream(text).map(String::strip).toList();
    }
}
