package dev.sonde.report.traffic;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.http.request.MaskedRequest;
import dev.sonde.report.Answer;
import dev.sonde.report.text.TextLines;
import java.util.List;

/**
 * What a search or a replay would send. Its fields are the JSON.
 *
 * @param rules how values are taken from answers
 * @param placeholders the environment variables that it needs
 */
@JsonPropertyOrder("dryRun")
public record DryRun(
        List<MaskedRequest> setup,
        List<MaskedRequest> login,
        List<MaskedRequest> reset,
        List<String> rules,
        List<MaskedRequest> requests,
        List<LeftOut> dropped,
        List<String> placeholders) {
    /** A request that the policy keeps from being sent. */
    public record LeftOut(@JsonUnwrapped MaskedRequest request, String why) {}

    /** Tells this JSON from that of a real run. */
    @JsonProperty
    public boolean dryRun() {
        return true;
    }

    public static List<String> lines(Answer<DryRun> answer, boolean verbose) {
        DryRun run = answer.details();
        TextLines out = new TextLines();
        list("Setup would send ", run.setup, out);
        list("Logging in would send ", run.login, out);
        list("A reset would send ", run.reset, out);
        list("Would send ", run.requests, out);
        run.rules.forEach(rule -> out.line("Taken afresh: " + rule));
        if (!run.placeholders.isEmpty()) {
            out.line("From the environment: " + String.join(", ", run.placeholders));
        }
        return out.toList();
    }

    private static void list(String heading, List<MaskedRequest> requests, TextLines out) {
        if (!requests.isEmpty()) {
            out.line(heading + RequestsText.count(requests.size(), "request") + ":");
            requests.forEach(request -> out.line("  " + request));
        }
    }
}
