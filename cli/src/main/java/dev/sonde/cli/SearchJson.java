package dev.sonde.cli;

import dev.sonde.cli.method.JunitTest;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.replay.SavedRequest;
import dev.sonde.profile.Location;
import dev.sonde.search.SearchOptions;
import dev.sonde.search.SearchResult;
import dev.sonde.search.contrast.Bottleneck;
import dev.sonde.search.contrast.Outbound;
import dev.sonde.search.evolve.Generation;
import dev.sonde.search.explain.SearchFinding;
import dev.sonde.search.rules.SlowInputRule;
import dev.sonde.search.trial.TrialSupervisor;
import dev.sonde.wire.Wire;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A search's result as scripts and later releases read it; docs/search.md describes the fields. */
record SearchJson(
        String kind,
        String url,
        @Nullable String subject,
        String strategy,
        String fitness,
        String unit,
        long seed,
        String ended,
        boolean recognised,
        long requestsSent,
        List<Generation> generations,
        SearchResult.Footing footing,
        List<MethodJson> bottlenecks,
        List<OutboundJson> outbound,
        List<FindingJson> findings,
        List<SlowInputRule> rules,
        List<InputJson> inputs,
        List<TimeoutJson> timeouts,
        List<CachedJson> cached,
        @Nullable InFlightJson inFlight,
        List<String> placeholders,
        List<String> replayFlags,
        Path report,
        Path stacksFile,
        List<UnprobedJson> unprobed,
        List<String> warnings) {
    record MethodJson(
            String method,
            String signature,
            double score,
            double slow,
            double fast,
            double slowCalls,
            double fastCalls,
            double pValue,
            int group,
            String file,
            int line,
            String origin,
            @Nullable String leaf,
            @Nullable String drivenBy,
            @Nullable Location applicationLine,
            List<Location> path,
            RequestJson trigger,
            double inTrigger) {}

    record OutboundJson(
            String kind,
            String text,
            double slowCalls,
            double fastCalls,
            double slowMillis,
            double fastMillis,
            String method,
            String file,
            int line,
            RequestJson trigger) {
        static OutboundJson of(Outbound one) {
            Location site = one.site();
            return new OutboundJson(
                    one.kind(),
                    one.text(),
                    one.slowCalls(),
                    one.fastCalls(),
                    one.slowMillis(),
                    one.fastMillis(),
                    site.method(),
                    site.file(),
                    site.line(),
                    RequestJson.of(one.trigger()));
        }
    }

    record StepJson(String method, String url, int user, int status, double millis) {}

    record InputJson(
            double millis,
            double low,
            double high,
            int runs,
            double elapsedMillis,
            boolean timedOut,
            Path file,
            List<StepJson> requests) {}

    record TimeoutJson(RequestJson request, List<Location> stack, Path file) {}

    record CachedJson(RequestJson request, double first, double repeat, String method) {}

    record InFlightJson(Path file, List<StepJson> requests) {}

    record UnprobedJson(String name, String why) {}

    /** Saves the result's inputs in the folder, and names those files. A search of a method has {@code tests}. */
    static SearchJson save(
            SearchResult result,
            SearchOptions options,
            String url,
            List<String> replayFlags,
            List<Wire.Skipped> unprobed,
            @Nullable JunitTest tests,
            SearchFolder folder) {
        folder.clearInputs();
        Path stacksFile = folder.save(result.sides());
        List<InputJson> inputs = new ArrayList<>();
        for (SearchResult.SlowInput slow : result.inputs()) {
            inputs.add(new InputJson(
                    slow.cost(),
                    slow.low(),
                    slow.high(),
                    slow.runs(),
                    slow.elapsedMillis(),
                    slow.timedOut(),
                    folder.save("slow-" + (inputs.size() + 1), slow.input()),
                    steps(slow.input())));
        }
        List<FindingJson> findings = new ArrayList<>();
        for (SearchFinding finding : result.findings()) {
            int number = findings.size() + 1;
            findings.add(FindingJson.of(
                    finding,
                    folder.save("finding-" + number, finding.input()),
                    tests == null ? null : folder.save(tests, number, finding)));
        }
        List<TimeoutJson> timeouts = new ArrayList<>();
        for (SearchResult.Stuck stuck : result.timeouts()) {
            Path file = folder.save("timeout-" + (timeouts.size() + 1), stuck.input());
            timeouts.add(new TimeoutJson(RequestJson.of(stuck.request()), stuck.stack(), file));
        }
        TrialSupervisor.Death death = result.death();
        InFlightJson inFlight = death == null || death.inFlight().users().isEmpty()
                ? null
                : new InFlightJson(folder.save("in-flight", death.inFlight()), steps(death.inFlight()));
        return new SearchJson(
                "search",
                url,
                tests == null ? null : tests.call().owner() + "." + tests.call().name(),
                word(options.breeding().strategy()),
                word(result.fitness()),
                result.fitness().unit(),
                options.breeding().seed(),
                word(result.ended()),
                result.recognised(),
                result.requestsSent(),
                result.generations(),
                result.footing(),
                result.bottlenecks().stream().map(SearchJson::method).toList(),
                result.outbound().stream().map(OutboundJson::of).toList(),
                findings,
                result.rules(),
                inputs,
                timeouts,
                result.cached().stream()
                        .map(one ->
                                new CachedJson(RequestJson.of(one.request()), one.first(), one.repeat(), one.method()))
                        .toList(),
                inFlight,
                List.copyOf(folder.placeholders()),
                replayFlags,
                folder.report().toAbsolutePath().normalize(),
                stacksFile,
                unprobed.stream()
                        .map(one -> new UnprobedJson(one.getName(), one.getWhy()))
                        .toList(),
                result.warnings());
    }

    static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static MethodJson method(Bottleneck one) {
        Bottleneck.Site site = one.site();
        return new MethodJson(
                one.method().qualifiedName(),
                one.method().signature(),
                one.score(),
                one.slow(),
                one.fast(),
                one.slowCalls(),
                one.fastCalls(),
                one.pValue(),
                one.group(),
                site.location().file(),
                site.location().line(),
                site.application() ? "application" : "library",
                site.leaf(),
                site.drivenBy(),
                site.applicationLine(),
                site.path(),
                RequestJson.of(one.trigger()),
                one.inTrigger());
    }

    static List<StepJson> steps(SavedInput input) {
        List<StepJson> steps = new ArrayList<>();
        for (int user = 0; user < input.users().size(); user++) {
            for (SavedRequest step : input.users().get(user)) {
                steps.add(new StepJson(
                        step.request().method(), step.request().maskedUrl(), user + 1, step.status(), step.millis()));
            }
        }
        return steps;
    }
}
