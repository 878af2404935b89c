package dev.sonde.report.traffic;

import dev.sonde.common.Amounts;
import dev.sonde.http.format.Format;
import dev.sonde.report.Answer;
import dev.sonde.report.text.TextLines;
import dev.sonde.report.text.TextTable;
import java.util.List;

/** Words what was understood of some request files. */
public final class RequestsText {
    private RequestsText() {}

    /** {@code distinct} says how many of the requests differ in any part, which their masked rows cannot tell. */
    public static Answer<RequestsResult> answer(RequestsResult result, long distinct) {
        return Answer.of(
                count(result.requests().size(), "request") + " (" + distinct + " distinct), "
                        + result.skipped().size() + " skipped.",
                result);
    }

    public static List<String> lines(Answer<RequestsResult> answer, boolean verbose) {
        RequestsResult result = answer.details();
        TextTable table = new TextTable("Method", "Headers", "Body bytes", "URL").alignRight(1, 2);
        for (RequestsResult.Row row : result.requests()) {
            String remark = row.disabled() ? "  (disabled)" : row.asset() ? "  (static asset)" : "";
            table.row(row.method(), row.headers(), row.bodyBytes(), row.url() + remark);
        }
        TextLines out = new TextLines().lines(table.isEmpty() ? List.of() : table.lines());
        for (RequestsResult.FileSummary file : result.files()) {
            out.line(file.file() + ": " + file.format().label() + ", "
                    + (file.format() == Format.POSTMAN_ENVIRONMENT
                            ? count(file.variables(), "variable")
                            : count(file.requests(), "request")));
            file.notes().forEach(note -> out.line("  " + note));
        }
        result.skipped().forEach(part -> out.line("Skipped " + part.where() + ": " + part.why()));
        out.line(answer.headline());
        if (result.requests().stream().anyMatch(RequestsResult.Row::asset)) {
            out.line("A search leaves out static assets unless it is given --keep-assets.");
        }
        return out.toList();
    }

    /** As {@link Amounts#plural}, with no separators in the number. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
