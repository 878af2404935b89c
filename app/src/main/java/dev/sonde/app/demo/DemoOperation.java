package dev.sonde.app.demo;

import dev.sonde.app.Progress;
import dev.sonde.app.TargetSpec;
import dev.sonde.app.diagnose.DiagnoseOperation;
import dev.sonde.app.profile.FlowSettings;
import dev.sonde.app.profile.MineOperation;
import dev.sonde.app.record.DiagnosisRecording;
import dev.sonde.app.record.RecordOperation;
import dev.sonde.app.record.RecordSettings;
import dev.sonde.app.search.FinishedSearch;
import dev.sonde.app.search.SearchDefaults;
import dev.sonde.app.search.SearchOperation;
import dev.sonde.app.traffic.LoadOptions;
import dev.sonde.app.traffic.TrafficOptions;
import dev.sonde.app.vertical.ExplainOperation;
import dev.sonde.common.Amounts;
import dev.sonde.common.InputException;
import dev.sonde.common.ShellWords;
import dev.sonde.common.TargetException;
import dev.sonde.common.io.OwnFiles;
import dev.sonde.examples.FlatProgram;
import dev.sonde.examples.Loopback;
import dev.sonde.examples.MavenJars;
import dev.sonde.examples.SearchDemo;
import dev.sonde.examples.Storefront;
import dev.sonde.examples.Warehouse;
import dev.sonde.http.traffic.Policy;
import dev.sonde.profile.metric.Metric;
import dev.sonde.report.Answer;
import dev.sonde.report.diagnose.DiagnoseResult;
import dev.sonde.report.mine.MineResult;
import dev.sonde.report.record.RecordResult;
import dev.sonde.report.text.Printable;
import dev.sonde.report.vertical.ExplainResult;
import dev.sonde.search.SearchResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs an operation on a real program, and shows how to run it from the command line. */
public final class DemoOperation {
    private static final int PATTERNS = 3;
    private static final int DIAGNOSE_SECONDS = 15;
    private static final int FLOW_SECONDS = 24;

    /** The operations that have a demo. */
    public enum Demo {
        SEARCH,
        DIAGNOSE,
        FLEET,
        EXPLAIN,
        MINE
    }

    /**
     * What to show.
     *
     * @param out the folder for the program, its inputs and the results
     * @param flags how the audience prints answers, for the commands that are shown
     */
    public record Options(Demo demo, Path out, List<String> flags, DemoAudience audience) {
        void show(List<String> arguments) {
            audience.say("$ sonde " + ShellWords.join(arguments));
        }

        void showWithFlags(Object... arguments) {
            show(Stream.concat(Stream.of(arguments).map(Object::toString), flags.stream())
                    .toList());
        }
    }

    private final Options options;
    private final Progress progress;
    private final Path out;
    private final OwnFiles folder;

    private DemoOperation(Options options, Progress progress) throws IOException {
        this.options = options;
        this.progress = progress;
        out = options.out;
        if (Files.exists(out) && !Files.isDirectory(out)) {
            throw new InputException(out + " is a file. Give --out a folder.");
        }
        folder = new OwnFiles(Files.createDirectories(out), List.of(), progress::warn);
    }

    /** Returns the answer of the operation that was shown. */
    public static Answer<?> run(Options options, Progress progress) throws IOException, InterruptedException {
        DemoOperation demo = new DemoOperation(options, progress);
        return switch (options.demo) {
            case SEARCH -> demo.search();
            case DIAGNOSE -> demo.diagnose();
            case FLEET -> FleetDemo.run(options, progress);
            case EXPLAIN -> demo.explain();
            case MINE -> demo.mine();
        };
    }

    private Answer<SearchResult> search() throws IOException, InterruptedException {
        progress.step("Preparing " + SearchDemo.WIREMOCK + " and requests to it in " + Printable.line(out.toString()));
        SearchDemo demo = SearchDemo.write(folder, new MavenJars(out).fetch(SearchDemo.WIREMOCK), Loopback.freePort());
        options.show(demo.arguments(out, options.flags));
        TrafficOptions traffic = TrafficOptions.of(
                Policy.of(Loopback.origin(demo.port()).toString()).allowingWrites());
        TargetSpec server = TargetSpec.ofCommand(demo.serverCommand());
        SearchOperation.Options wanted = new SearchOperation.Options(
                List.of(demo.requests()), out, null, false, List.of(), SearchDefaults.options(), traffic, server);
        FinishedSearch search = SearchOperation.run(wanted, progress);
        options.audience.searched(search);
        search.requireSuccess();
        return search.answer();
    }

    private Answer<DiagnoseResult> diagnose() throws IOException, InterruptedException {
        progress.step("Compiling a small shop in " + Printable.line(out.toString()));
        Storefront shop = Storefront.build(folder.choose("storefront"), Loopback.freePort());
        folder.note(shop.folder());
        Path recording = folder.choose("storefront.sonde");
        String url = Loopback.origin(shop.port()).toString();
        // More users would take the processors of a small machine from each other, and that would be the problem.
        int users = 1;
        List<String> shown = new ArrayList<>(
                List.of("diagnose", "--requests", shop.requests().toString(), "--url", url));
        shown.addAll(List.of(
                "--users",
                Integer.toString(users),
                "--duration",
                DIAGNOSE_SECONDS + "s",
                "--out",
                recording.toString()));
        Stream.of(options.flags, List.of("--"), shop.command()).forEach(shown::addAll);
        options.show(shown);
        LoadOptions load = new LoadOptions(List.of(shop.requests()), TrafficOptions.of(Policy.of(url)), users, false);
        DiagnosisRecording.Options wanted = new DiagnosisRecording.Options(
                recording,
                Duration.ofSeconds(DIAGNOSE_SECONDS),
                List.of(),
                List.of(),
                TargetSpec.ofCommand(shop.command()),
                load,
                true);
        try {
            Answer<DiagnoseResult> answer = DiagnoseOperation.ofTarget(
                            wanted, DiagnoseOperation.Judging.USUAL, progress)
                    .withNext(List.of(
                            "sonde",
                            "view",
                            recording.toString(),
                            "--sources",
                            shop.folder().toString()));
            options.audience.diagnosed(answer);
            String failure = answer.details().failure();
            if (failure != null) {
                throw new TargetException(failure);
            }
            return answer;
        } finally {
            folder.note(recording);
        }
    }

    private Answer<ExplainResult> explain() throws IOException, InterruptedException {
        progress.step("Preparing " + Warehouse.H2 + " in " + Printable.line(out.toString()));
        Path recording = folder.choose("warehouse.sonde");
        makeRecording(
                List.of("record", "--out", recording.toString(), "--use-case", Warehouse.USE_CASE, "--"),
                recording,
                RecordSettings.of(null, List.of(Warehouse.USE_CASE), false),
                Warehouse.command(new MavenJars(out).fetch(Warehouse.H2), List.of(), Duration.ofSeconds(40)));
        options.showWithFlags("explain", recording);
        Answer<ExplainResult> answer = ExplainOperation.run(List.of(recording), Metric.LATENCY, progress);
        options.audience.explained(answer);
        return answer;
    }

    private Answer<MineResult> mine() throws IOException, InterruptedException {
        progress.step("Generating and compiling 300 methods in " + Printable.line(out.toString()));
        FlatProgram wasteful = FlatProgram.build(folder.choose("flat"), FlatProgram.Idiom.FORMAT, true);
        folder.note(wasteful.folder());
        FlatProgram mended = FlatProgram.build(folder.choose("flat-mended"), FlatProgram.Idiom.FORMAT, false);
        folder.note(mended.folder());
        Path recording = folder.choose("flat.sonde");
        Path page = folder.choose("patterns.html");
        makeRecording(
                List.of("record", "--flow", "--duration", FLOW_SECONDS + "s", "--out", recording.toString(), "--"),
                recording,
                RecordSettings.of(Duration.ofSeconds(FLOW_SECONDS), List.of(), true),
                wasteful.command(Duration.ofMinutes(1)));

        Path sources = wasteful.folder();
        options.showWithFlags("mine", recording, "--limit", PATTERNS, "--report", page, "--sources", sources);
        MineOperation.Wanted wanted = MineOperation.Wanted.costliest(PATTERNS);
        Answer<MineResult> answer = MineOperation.run(
                new MineOperation.Options(recording, null, FlowSettings.DEFAULT, wanted, page, List.of(sources)),
                progress);
        folder.note(page);
        options.audience.mined(answer, page);

        progress.step("Timing the program with " + FlatProgram.Idiom.FORMAT.wasteful + " and without it.");
        double before = wasteful.nanosPerRound(Duration.ofSeconds(12));
        double after = mended.nanosPerRound(Duration.ofSeconds(12));
        options.audience.say(
                "Removing the idiom saves " + Math.round(100 * (1 - after / before)) + "% of the time: from "
                        + Amounts.of(before, "nanoseconds") + " to " + Amounts.of(after, "nanoseconds")
                        + " a round, in one run each.");
        return answer;
    }

    /** {@code shown} says the same as the file and the settings, on a command line. */
    private void makeRecording(List<String> shown, Path file, RecordSettings settings, List<String> program)
            throws InterruptedException {
        options.show(Stream.concat(shown.stream(), program.stream()).toList());
        try {
            Answer<RecordResult> answer = RecordOperation.run(
                    new RecordOperation.Options(file, settings, TargetSpec.ofCommand(program), false, false), progress);
            RecordResult.lines(answer).forEach(progress::step);
            String failure = answer.details().failure();
            if (failure != null) {
                throw new TargetException(failure);
            }
        } finally {
            folder.note(file);
        }
    }
}
