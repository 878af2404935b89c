package dev.sonde.http.format.urllist;

import dev.sonde.common.InputException;
import dev.sonde.http.format.Format;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.format.RequestCollector;
import dev.sonde.http.format.RequestDraft;
import dev.sonde.http.format.RequestSource;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** A table whose header names a column of URLs, as spreadsheets, analytics and databases export it. */
record UrlTable(RequestSource source, char delimiter, int headerIndex, List<String> names, int urlColumn) {
    /** How far the header, and then the first request, may lie below titles. */
    private static final int MAX_TITLE_LINES = 30;

    /** These are matched against a name's letters in lower case. */
    private static final Pattern URL = Pattern.compile("(?!.*refer).*(url|uri|uristem|path|link|href|address|endpoint"
            + "|page|route|request|location|target)|(pagepath|landingpage).*");

    private static final Pattern METHOD = Pattern.compile("(http|request|cs)?(method|verb)");
    private static final Pattern QUERY = Pattern.compile("(csuri|url)?query(string)?");
    private static final Pattern BODY = Pattern.compile("(request)?(body|payload)");
    private static final Pattern TYPE = Pattern.compile("contenttype");

    /** A tab or a semicolon comes first, since the names between those may hold commas. */
    private static final List<Character> DELIMITERS = List.of('\t', ';', ',', '|');

    /** Looks upwards from the first request, since a title above the header may name URLs too. */
    static Optional<UrlTable> in(RequestSource source) {
        List<String> lines = source.text().lines().limit(2 * MAX_TITLE_LINES).toList();
        int firstRow = IntStream.range(0, lines.size())
                .filter(i -> holdsRequest(lines.get(i)))
                .findFirst()
                .orElse(0);
        for (int index = firstRow - 1; index >= 0; index--) {
            for (char delimiter : DELIMITERS) {
                List<String> names = letters(cells(lines.get(index), delimiter));
                List<String> row = cells(lines.get(firstRow), delimiter);
                boolean isHeader = !RequestLine.isComment(lines.get(index).strip())
                        && names.stream().filter(name -> !name.isEmpty()).count() > 1;
                for (int column = 0; isHeader && column < Math.min(names.size(), row.size()); column++) {
                    if (URL.matcher(names.get(column)).matches()
                            && RequestLine.parse(row.get(column)).isPresent()) {
                        return Optional.of(new UrlTable(source, delimiter, index, names, column));
                    }
                }
            }
        }
        return Optional.empty();
    }

    ReadRequests read() {
        RequestCollector collector = new RequestCollector(source.file());
        String rows = String.join(
                "\n", source.requireUtf8().text().lines().skip(headerIndex + 1L).toList());
        long line = headerIndex + 2L;
        try (CSVParser parser = CSVParser.parse(rows, format(delimiter))) {
            for (CSVRecord record : parser) {
                List<String> cells = record.toList();
                boolean filler = cells.stream().allMatch(String::isEmpty)
                        || cells.get(0).startsWith("# ")
                        || letters(cells).equals(names);
                if (!filler) {
                    collector.add(":" + line, () -> request(cells));
                }
                line = headerIndex + 2L + parser.getCurrentLineNumber();
            }
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(
                    source.file() + ":" + line + " opens a quote that never closes. Close or remove it.", e);
        }
        return collector.as(Format.URL_LIST);
    }

    private Request request(List<String> cells) {
        if (cells.stream().skip(names.size()).anyMatch(cell -> !cell.isEmpty())) {
            throw new InputException("it has " + cells.size() + " columns and the header has " + names.size()
                    + "; put quotes around a value that holds '" + delimiter + "'");
        }
        String url = urlColumn < cells.size() ? cells.get(urlColumn) : "";
        String method = cell(cells, METHOD);
        Request start = RequestLine.parse(
                        method.isEmpty() || RequestLine.startsWithMethod(url) ? url : method + " " + url)
                .orElseThrow(() -> new InputException(
                        "not a request: expected [METHOD] and an http(s) URL or a /path in column " + (urlColumn + 1)));
        if (start.url().contains("{{")) {
            throw new InputException(UrlListReader.NO_VARIABLES);
        }
        RequestDraft draft = new RequestDraft(start.method(), start.url());
        if (!start.url().contains("?")) {
            draft.addQuery(cell(cells, QUERY).replaceFirst("^(\\?|-$)", ""));
        }
        draft.body(Body.of(cell(cells, BODY)), cell(cells, TYPE));
        return Placeholders.declared(draft.build());
    }

    private String cell(List<String> cells, Pattern name) {
        return IntStream.range(0, Math.min(names.size(), cells.size()))
                .filter(column -> name.matcher(names.get(column)).matches())
                .mapToObj(cells::get)
                .findFirst()
                .orElse("");
    }

    private static boolean holdsRequest(String line) {
        return !RequestLine.isComment(line.strip())
                && DELIMITERS.stream()
                        .flatMap(delimiter -> cells(line, delimiter).stream())
                        .anyMatch(cell -> RequestLine.parse(cell).isPresent());
    }

    private static List<String> cells(String line, char delimiter) {
        try (CSVParser parser = CSVParser.parse(
                line, format(delimiter).builder().setLenientEof(true).get())) {
            return parser.stream().findFirst().map(CSVRecord::toList).orElse(List.of());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static CSVFormat format(char delimiter) {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .setTrim(true)
                .get();
    }

    private static List<String> letters(List<String> names) {
        return names.stream()
                .map(name -> name.toLowerCase(Locale.ROOT).replaceAll("\\P{L}", ""))
                .toList();
    }
}
