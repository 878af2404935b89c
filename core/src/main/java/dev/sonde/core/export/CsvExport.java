package dev.sonde.core.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.core.profile.Calls;
import dev.sonde.core.profile.Event;
import dev.sonde.core.profile.Method;
import dev.sonde.core.profile.ProfileInfo;
import dev.sonde.core.profile.Sample;
import dev.sonde.core.summary.MethodCost;
import dev.sonde.core.summary.Totals;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/** One row for each method, by falling self cost. */
public final class CsvExport implements Export {
    /** All text is quoted, since signatures hold semicolons, at which some spreadsheets split. */
    private static final CSVFormat FORMAT = CSVFormat.RFC4180
            .builder()
            .setQuoteMode(QuoteMode.NON_NUMERIC)
            .setHeader(
                    "method",
                    "signature",
                    "event",
                    "unit",
                    "self",
                    "inclusive",
                    "selfSamples",
                    "inclusiveSamples",
                    "calls")
            .get();

    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@\\uFF1D\\uFF0B\\uFF0D\\uFF20]");
    private static final Pattern CONTROLS = Pattern.compile("\\p{Cc}");

    private final Totals totals = new Totals();
    private final Predicate<Method> listed;

    public CsvExport(Predicate<Method> listed) {
        this.listed = listed;
    }

    @Override
    public void sample(Sample sample) {
        totals.sample(sample);
    }

    @Override
    public void calls(Calls calls) {
        totals.calls(calls);
    }

    @Override
    public void write(ProfileInfo info, Event event, OutputStream out) throws IOException {
        CSVPrinter printer = FORMAT.print(new BufferedWriter(new OutputStreamWriter(out, UTF_8)));
        for (MethodCost cost : totals.summary(event).methods()) {
            if (listed.test(cost.method())) {
                printer.printRecord(
                        text(cost.method().qualifiedName()),
                        text(cost.method().signature()),
                        text(event.name()),
                        text(event.unit()),
                        new BigDecimal(Decimals.of(cost.self())),
                        new BigDecimal(Decimals.of(cost.inclusive())),
                        cost.selfSamples(),
                        cost.inclusiveSamples(),
                        cost.calls());
            }
        }
        printer.flush();
    }

    /** A leading apostrophe keeps a spreadsheet from taking the cell for a formula. */
    private static String text(String cell) {
        String line = CONTROLS.matcher(cell).replaceAll(" ");
        return FORMULA.matcher(line).lookingAt() ? "'" + line : line;
    }
}
