package dev.sonde.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sonde.app.method.MethodSubject;
import dev.sonde.app.search.FinishedSearch;
import dev.sonde.app.search.MethodSearchOperation;
import dev.sonde.app.search.SearchOperation;
import dev.sonde.common.InputException;
import dev.sonde.report.search.SearchText;
import dev.sonde.report.text.Printable;
import dev.sonde.report.traffic.DryRun;
import dev.sonde.search.SearchOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "search",
        description = "Find the request sequences that make a server slowest, and the methods responsible.",
        customSynopsis = {
            "sonde search --requests FILE... --url URL --out DIR [OPTIONS] (--pid N | --connect HOST:PORT | -- COMMAND...)",
            "       sonde search --method METHOD --classpath CP --seeds DIR [--out DIR] [OPTIONS]"
        },
        preprocessor = Config.Expansion.class,
        footer = {
            "",
            "Examples:",
            "  sonde search --method com.example.Parser.parse --classpath target/classes --seeds examples",
            "  sonde search --requests session.har --url http://localhost:8080 --out found -- java -jar app.jar"
        })
final class SearchCommand implements Callable<Integer> {
    @Option(
            names = "--requests",
            arity = "1..*",
            paramLabel = "FILE",
            description = "The requests to build inputs from: any files that sonde requests reads.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where result.json, report.html and the slowest inputs go (default with --method: found).")
    private @Nullable Path out;

    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "Search the one String or byte[] argument of this method, in a JVM of its own.")
    private @Nullable String method;

    @Option(names = "--classpath", paramLabel = "CP", description = "The class path of --method, as java takes it.")
    private @Nullable String classpath;

    @Option(names = "--seeds", paramLabel = "DIR", description = "Files that are ordinary arguments of --method.")
    private @Nullable Path seeds;

    @Option(
            names = "--weights",
            paramLabel = "FILE",
            description =
                    "Start from the routes that cost most in production, as sonde fleet export --to weights wrote them.")
    private @Nullable Path weights;

    @Mixin
    private TrafficFlags traffic;

    @SuppressWarnings("UnusedVariable") // Its preprocessor does the work.
    @Mixin
    private Config config;

    @Option(
            names = "--keep-assets",
            description = "Also search style sheets, scripts, images and fonts, which are otherwise left out.")
    private boolean keepAssets;

    @Mixin
    private IncludeFlags include;

    @Mixin
    private EvolutionFlags evolution;

    @Mixin
    private TargetFlags target;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws InterruptedException {
        SearchOptions search = evolution.options();
        List<String> packages = include.packages();
        MethodSubject subject = subject();
        if (subject != null) {
            if (!files.isEmpty() || traffic.hasUrl() || target.spec().given() || traffic.isDryRun()) {
                throw new InputException(
                        "--method starts a JVM of its own and sends it the seeds. Leave out --requests, --url, --dry-run and the target.");
            }
            Path folder = requireNonNullElse(out, Path.of("found"));
            MethodSearchOperation.Options options = new MethodSearchOperation.Options(
                    subject, folder, packages, evolution.forMethod(), traffic.timeout(), target.spec());
            return print(MethodSearchOperation.run(options, output), output);
        }
        if (files.isEmpty() || out == null) {
            throw new InputException("Missing required option: '" + (files.isEmpty() ? "--requests=FILE" : "--out=DIR")
                    + "'. See sonde search --help.");
        }
        SearchOperation.Options options = new SearchOperation.Options(
                files, out, weights, keepAssets, packages, search, traffic.options(), target.spec());
        if (traffic.isDryRun()) {
            output.print(SearchOperation.dryRun(options, output), DryRun::lines);
            return ExitCode.DONE;
        }
        return print(SearchOperation.run(options, output), output);
    }

    /** Null for a search of a server. */
    private @Nullable MethodSubject subject() {
        if (method == null && classpath == null && seeds == null) {
            return null;
        }
        if (method == null || classpath == null || seeds == null) {
            throw new InputException("--method, --classpath and --seeds go together. Give all three.");
        }
        return MethodSubject.of(RecordingFlags.methodName("--method", method), classpath, seeds);
    }

    /** Returns the exit code. A search whose target died has its partial answer printed before it fails. */
    static int print(FinishedSearch search, Output output) {
        output.print(search.answer(), SearchText::lines);
        output.line("Report: " + Printable.line(search.report().toString()));
        search.requireSuccess();
        return ExitCode.DONE;
    }
}
