package dev.sonde.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.fleet.query.Coverage;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.report.text.Amounts;
import dev.sonde.report.text.TextTable;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "coverage",
        description = "Say which code no slice has covered yet.",
        footer = {"", "Example:", "  sonde fleet coverage --app shop --release 1.4"})
final class FleetCoverageCommand implements Runnable {
    private static final int ROWS = 20;

    @Mixin
    private CollectorOptions collector;

    @Mixin
    private ScopeOptions scope;

    @Mixin
    private Output output;

    @Override
    public void run() {
        CollectorClient client = collector.client(output);
        JsonNode answer = client.getAndWarn("/api/coverage", scope.query().pairs, JsonNode.class);
        Coverage coverage = client.parse(answer.toString().getBytes(UTF_8), Coverage.class);
        if (output.isJson()) {
            output.json(answer);
            return;
        }
        output.line(String.format(
                Locale.ROOT,
                "The slices of %s have covered %.1f%% of the code. Not covered: %,d of the %,d classes %s.",
                Amounts.plural(coverage.instances(), "instance"),
                100 * coverage.covered(),
                coverage.uncoveredClasses(),
                coverage.classes(),
                coverage.codeTable() ? "in the code table" : "seen so far; sonde symbols adds the rest"));
        long rows = output.isVerbose() ? Long.MAX_VALUE : ROWS;
        TextTable useCases = new TextTable("Covered", "Use case").alignRight(0);
        coverage.useCases().stream()
                .limit(rows)
                .forEach(one -> useCases.row(
                        String.format(Locale.ROOT, "%.1f%%", 100 * one.covered()),
                        one.useCase().isEmpty() ? "(outside use cases)" : one.useCase()));
        output.line("");
        output.table(useCases);
        if (!coverage.uncovered().isEmpty()) {
            TextTable classes = new TextTable("Methods", "Largest classes that are not covered").alignRight(0);
            coverage.uncovered().stream().limit(rows).forEach(code -> classes.row(code.methods(), code.name()));
            output.line("");
            output.table(classes);
        }
    }
}
