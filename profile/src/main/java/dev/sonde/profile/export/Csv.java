package dev.sonde.profile.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/** Tables that a spreadsheet opens as they are. */
public final class Csv {
    /** All text is quoted, since signatures hold semicolons, at which some spreadsheets split. */
    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@\\uFF1D\\uFF0B\\uFF0D\\uFF20]");
    private static final Pattern CONTROLS = Pattern.compile("\\p{Cc}");

    private final CSVPrinter printer;

    public Csv(OutputStream out) throws IOException {
        printer = FORMAT.print(new BufferedWriter(new OutputStreamWriter(out, UTF_8)));
    }

    /** Null, and a number that is not finite, give an empty cell. */
    public void row(List<?> cells) throws IOException {
        for (Object cell : cells) {
            if (cell instanceof Double number) {
                printer.print(Double.isFinite(number) ? new BigDecimal(Decimals.of(number)) : null);
            } else {
                printer.print(cell instanceof String text ? asText(text) : cell);
            }
        }
        printer.println();
    }

    /** Leaves the stream open. */
    public void finish() throws IOException {
        printer.flush();
    }

    /** A leading apostrophe keeps a spreadsheet from taking the cell for a formula. */
    private static String asText(String cell) {
        String line = CONTROLS.matcher(cell).replaceAll(" ");
        return FORMULA.matcher(line).lookingAt() ? "'" + line : line;
    }
}
