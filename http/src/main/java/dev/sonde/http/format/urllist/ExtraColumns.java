package dev.sonde.http.format.urllist;

import dev.sonde.http.format.RequestCollector;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells a table without a header, such as {@code /a,10}, from URLs that hold commas, such as {@code /map/52,13} and
 * {@code /items?ids=1,2}. In a table every line has a further column, and in some line that is plainly no part of the
 * URL.
 */
final class ExtraColumns {
    /** What a spreadsheet writes where a figure is missing. */
    private static final String NO_FIGURE = "(?:(?i:n/a)|#[A-Z][A-Z/0!?]++)";

    private static final Pattern CELL = Pattern.compile("\\h*+(?:\"[^\"]*+\"|" + NO_FIGURE + "|[^/?&=]*+)");
    private static final Pattern QUOTED_URL = Pattern.compile("(\"(?:[^\"]++|\"\")*+\")\\h*+[,;].*");

    /** A path that ends in a word, followed by figures or by a blank: neither continues a list of values. */
    private static final Pattern PLAIN_ROW = Pattern.compile(
            "[^?,;]*[\\p{L}/]\\h*+[,;](?:(?:[-+\\d\\h.,;%\"]|(?<=\\d)[eE])*+|[\\h\"].*|.*[,;][\\d.]++)");

    private ExtraColumns() {}

    /** The lines, with the further columns cut off if they are plainly a table. A note says what was decided. */
    static List<String> without(List<String> lines, RequestCollector collector) {
        List<String> unquoted =
                lines.stream().map(ExtraColumns::withoutColumnsAfterQuotes).toList();
        List<String> rows = unquoted.stream().filter(ExtraColumns::isOpenEnded).toList();
        for (String delimiter : List.of(";", ",")) {
            List<Integer> counts = rows.stream()
                    .map(row -> columnStarts(row, delimiter).size())
                    .toList();
            int columns = counts.stream().min(Integer::compare).orElse(0);
            if (columns > 0
                    && rows.stream().anyMatch(row -> PLAIN_ROW.matcher(row).matches())) {
                collector.note("It is a table without a header, so what follows a URL after '" + delimiter
                        + "' is left out. Put quotes around URLs that do end so.");
                return unquoted.stream()
                        .map(line -> isOpenEnded(line)
                                ? line.substring(
                                                0, columnStarts(line, delimiter).get(columns - 1))
                                        .strip()
                                : line)
                        .toList();
            }
            long alike = counts.stream().filter(count -> count > 0).count();
            if (alike > 1 && 2 * alike > rows.size()) {
                collector.note("Most of its lines end in '" + delimiter + "' and a value, which is taken as part of the"
                        + " URL. If that is a column, add a header such as url" + delimiter + "weight.");
            }
        }
        return unquoted;
    }

    private static String withoutColumnsAfterQuotes(String line) {
        Matcher row = QUOTED_URL.matcher(line);
        return row.matches() && RequestLine.parse(row.group(1)).isPresent() ? row.group(1) : line;
    }

    /** Whether it is a request whose URL runs to the end of the line, with no quote, tab or comment to end it. */
    private static boolean isOpenEnded(String line) {
        return !line.startsWith("\"")
                && RequestLine.parse(line)
                        .filter(request ->
                                line.endsWith(request.parsedUrl().target().substring(1))
                                        || line.matches("[^\\t]*[,;]" + NO_FIGURE))
                        .isPresent();
    }

    /** Where each further column would start, the last one first. Such a cell holds nothing of a URL's own syntax. */
    private static List<Integer> columnStarts(String line, String delimiter) {
        List<Integer> starts = new ArrayList<>();
        int end = line.length();
        while (end > 0) {
            int quote = line.charAt(end - 1) == '"' ? line.lastIndexOf('"', end - 2) : -1;
            int start = line.lastIndexOf(delimiter, quote < 0 ? end - 1 : quote);
            if (start < 0 || !CELL.matcher(line).region(start + 1, end).matches()) {
                break;
            }
            starts.add(start);
            end = start;
        }
        return starts;
    }
}
