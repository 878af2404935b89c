package dev.sonde.http.format.jmeter;

import dev.sonde.common.InputException;
import dev.sonde.common.io.Texts;
import dev.sonde.http.format.RequestCollector;
import dev.sonde.http.format.RequestDraft;
import dev.sonde.http.format.ToolVariables;
import dev.sonde.http.text.Url;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A plan's ${variables} and functions, with the values that its first user has in the first round. */
record JmeterVariables(Map<String, String> values, JmeterExtractions extractions, RequestCollector collector) {
    static final Pattern DEFINERS =
            Pattern.compile("Arguments|CounterConfig|RandomVariableConfig|UserParameters|CSVDataSet");

    private static final Pattern REFERENCE = Pattern.compile("(?<!\\\\)\\$\\{([^{}]++)}");
    private static final Pattern FUNCTION = Pattern.compile("(?s)__(\\w++)(?:\\((.*)\\))?");
    private static final String SOME_EPOCH_MILLIS = "1705320000000";
    private static final Pattern CSV_FIELD = Pattern.compile("(?s)^\"(.*)\"$");

    /** The same variables, for a sampler that is not sent and so needs no notes. */
    JmeterVariables quiet(Path file) {
        return new JmeterVariables(values, extractions, new RequestCollector(file));
    }

    void define(JmeterElement element) {
        switch (element.kind()) {
            case "TestPlan" -> arguments(element.items("TestPlan.user_defined_variables", "Arguments.arguments"));
            case "Arguments" -> arguments(element.items("Arguments.arguments"));
            case "CounterConfig" -> {
                String start = element.text("CounterConfig.start");
                values.put(element.text("CounterConfig.name"), start.isBlank() ? "0" : start);
            }
            case "RandomVariableConfig" -> values.put(element.text("variableName"), element.text("minimumValue"));
            case "UserParameters" ->
                element.items("UserParameters.thread_values").stream()
                        .findFirst()
                        .ifPresent(user -> pair(texts(element.items("UserParameters.names")), texts(user.items())));
            case "CSVDataSet" -> firstRow(element);
            case "ForeachController" -> {
                String input = element.text("ForeachController.inputVal").strip();
                String separator =
                        element.text("ForeachController.useSeparator").equals("false") ? "" : "_";
                values.put(element.text("ForeachController.returnVal").strip(), "${" + input + separator + "1}");
            }
            default -> {}
        }
    }

    /** What is left of ${...} afterwards was escaped in the plan, and is ordinary text. */
    String fill(String text) {
        String filled = ToolVariables.expand(text, REFERENCE, this::valueOf);
        if (filled.contains("${__") && !filled.contains("\\${__")) {
            throw new InputException("it calls a function with a script, which Sonde does not run");
        }
        return filled.replace("\\${", "${");
    }

    /** As {@link #fill}, for the settings of an extractor, which must be known before anything is sent. */
    String fillConstant(String text) {
        RequestCollector own = new RequestCollector(Path.of(""));
        String filled = new JmeterVariables(values, extractions, own).fill(text);
        if (own.hasStandIn() || filled.contains(RequestDraft.OPEN)) {
            throw new InputException("its settings hold a variable whose value is not known in advance");
        }
        return filled;
    }

    /** Whether the text is a variable to which nothing gives a value. */
    boolean isUnknown(String text) {
        Matcher reference = REFERENCE.matcher(values.getOrDefault(text.replaceAll("^\\$\\{|}$", ""), text));
        return reference.matches()
                && !values.containsKey(reference.group(1))
                && !reference.group(1).matches("__\\w+\\(.*,.+\\)");
    }

    private void arguments(List<JmeterElement> arguments) {
        for (JmeterElement argument : arguments) {
            String name = argument.text("Argument.name").strip();
            values.put(name, argument.text("Argument.value").replace("${" + name + "}", values.getOrDefault(name, "")));
        }
    }

    private void firstRow(JmeterElement set) {
        String delimiter = set.text("delimiter").replace("\\t", "\t");
        Pattern field = Pattern.compile(
                "\\G(\"(?:[^\"]++|\"\")*+\"|.*?)(?:" + Pattern.quote(delimiter.isEmpty() ? "," : delimiter) + "|$)");
        List<List<String>> rows = Texts.of(collector.attachment(fill(set.text("filename"))))
                .lines()
                .filter(line -> !line.isBlank())
                .limit(2)
                .map(line -> field.matcher(line)
                        .results()
                        .map(found -> CSV_FIELD
                                .matcher(found.group(1))
                                .replaceAll("$1")
                                .replace("\"\"", "\""))
                        .toList())
                .toList();
        String names = set.text("variableNames");
        int first = names.isBlank() || set.is("ignoreFirstLine") ? 1 : 0;
        if (rows.size() > first) {
            pair(names.isBlank() ? rows.get(0) : List.of(names.split(",")), rows.get(first));
        }
    }

    private void pair(List<String> names, List<String> row) {
        IntStream.range(0, Math.min(names.size(), row.size()))
                .forEach(i -> values.put(names.get(i).strip(), row.get(i)));
    }

    private static List<String> texts(List<JmeterElement> items) {
        return items.stream().map(item -> item.xml().getTextContent()).toList();
    }

    private String valueOf(String name) {
        Matcher call = FUNCTION.matcher(name);
        if (!call.matches()) {
            return extractions
                    .valueOf(name)
                    .or(() -> Optional.ofNullable(values.get(name)).filter(value -> !extractions.isUnknown(name)))
                    .orElseGet(() -> ToolVariables.unresolved(
                            name, "${" + name + "} gets its value only while JMeter runs", collector));
        }
        String all = call.group(2) == null ? "" : call.group(2);
        String[] arguments = (all + ",,").split("(?<!\\\\),", -1);
        String first = arguments[0].strip();
        return switch (call.group(1)) {
            case "P", "property" -> {
                String fallback = arguments[call.group(1).equals("P") ? 1 : 2].strip();
                yield fallback.isEmpty()
                        ? ToolVariables.unresolved(first, "The property " + first + " has no default", collector)
                        : fallback;
            }
            case "V" -> "${" + first + "}";
            case "eval", "Random" -> first;
            case "threadNum", "counter" -> "1";
            case "time" -> first.isEmpty() ? SOME_EPOCH_MILLIS : notRun("time");
            case "UUID" -> ToolVariables.SOME_UUID;
            case "urlencode" -> Url.encode(all.replace("\\,", ","));
            case "RandomString" ->
                (arguments[1] + "a").substring(0, 1).repeat(first.matches("\\d{1,5}") ? Integer.parseInt(first) : 1);
            default -> notRun(call.group(1));
        };
    }

    private String notRun(String function) {
        return ToolVariables.standIn("__" + function, "The function __" + function + " is not run", collector);
    }
}
