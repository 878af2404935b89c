package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.recording.RecordingWriter;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.Subject;
import dev.sonde.system.harness.Tab;
import java.io.File;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import subjects.recorded.Job;
import subjects.recorded.Versions;

/** Drives every view in Chromium, on recordings and searches that are made here. */
class ExplorerIT {
    private static final String HOSTILE = "</script><img src=x onerror=window.hit=1><!--{{nonce}}";
    private static final Path SOURCES = Build.ROOT.resolve("support/system-tests/src/test/java");

    @TempDir
    static Path folder;

    private static Tab tab;
    private static Path job;
    private static String jobPage;

    @BeforeAll
    static void start() throws Exception {
        tab = new Tab();
        job = record("job", Job.class, "all", "--count");
        jobPage = report(job, "--sources", SOURCES.toString());
    }

    @AfterAll
    static void stop() {
        if (tab != null) {
            tab.close();
        }
    }

    @AfterEach
    void noErrorAndNoRequest() throws Exception {
        tab.assertQuiet();
    }

    private static Path record(String name, Class<?> main, String scene, String... flags) throws Exception {
        Path file = folder.resolve(name + ".sonde");
        String classPath = Build.ROOT.resolve("support/system-tests/target/test-classes")
                + File.pathSeparator
                + Build.ROOT.resolve("api/target/classes");
        List<String> arguments = new ArrayList<>(List.of("record", "--out", file.toString(), "--interval", "2ms"));
        arguments.addAll(List.of(flags));
        arguments.addAll(List.of("--use-case", main.getName() + ".operation", "--"));
        arguments.addAll(List.of(Jdks.java().toString(), "-cp", classPath, main.getName(), scene));
        Sonde.run(arguments).expectExit(0);
        return file;
    }

    private static String report(Path file, String... more) throws Exception {
        Path page = Files.createTempFile(folder, "page ", ".html");
        List<String> arguments = new ArrayList<>(List.of("report", file.toString(), "--out", page.toString()));
        arguments.addAll(List.of(more));
        Sonde.inProcess(arguments).expectExit(0);
        return page.toUri().toString();
    }

    private static String percent(double part, double whole) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * part / whole);
    }

    private static double cpuTotal(Recorded run) {
        return run.samples.stream()
                .filter(sample -> sample.event().equals(Event.CPU))
                .mapToDouble(Sample::value)
                .sum();
    }

    @Test
    void theFlameGraphZoomsSearchesAndInvertsAndBackUndoesIt() throws Exception {
        Recorded run = new Recorded(job);
        tab.open(jobPage + "#doc=1");
        tab.one("#find").sendKeys("job.BURN");
        assertThat(tab.await("#matched", "Matched"))
                .isEqualTo("Matched: " + percent(run.total(Event.CPU, "Job.burn"), cpuTotal(run)));

        tab.choose("#useCase", Job.class.getName() + ".operation");
        tab.await("#matched", "(9\\d\\.\\d|100)%");
        assertThat(tab.text("h1")).startsWith("Job.burn has the largest share of the CPU time");
        tab.clickFlame(0.3, 2);
        tab.awaitZoom("Job.all");
        String shared = tab.url();
        tab.one("#invert").click();
        tab.awaitZoom("all");
        tab.clickFlame(0.1, 1);
        tab.awaitZoom("Job.burn");

        tab.back();
        tab.awaitZoom("all");
        tab.back();
        tab.awaitZoom("Job.all");
        tab.assertQuiet();
        tab.open(shared);
        tab.awaitZoom("Job.all");
        assertThat(tab.one("#find").getDomProperty("value")).isEqualTo("job.BURN");
    }

    @Test
    void theKeyboardMovesAndZoomsAndColoursFollowTheTheme() {
        tab.open(jobPage + "#doc=1&useCase=" + Job.class.getName() + ".operation&theme=light");
        tab.one(".flame").sendKeys(Keys.ARROW_DOWN, Keys.ARROW_DOWN);
        tab.await("#detail", "Job\\.all");
        tab.one(".flame").sendKeys(Keys.ENTER);
        tab.awaitZoom("Job.all");
        tab.one(".flame").sendKeys(Keys.ESCAPE);
        tab.awaitZoom("all");
        assertThat(tab.pixelsOf("your code: subjects.recorded")).isGreaterThan(10_000);

        tab.choose("#colour", "type");
        tab.await(".legend", "interpreted");
        tab.one("#theme").click();
        tab.await("#theme", "Light theme");
        assertThat(tab.pixelsOf("interpreted")).isGreaterThan(10_000);
        assertThat(tab.url()).contains("theme=dark", "colour=type");
    }

    @Test
    void draggingSelectsARangeOfTime() {
        Recorded run = new Recorded(job);
        tab.open(jobPage + "#doc=1");
        String whole = tab.text(".basis");

        tab.drag("#timeline .u-over", 0.7, 0.9);
        tab.until(() -> !tab.text(".basis").equals(whole));
        double from = 1e9 * Double.parseDouble(tab.one("#from").getDomProperty("value"));
        double until = 1e9 * Double.parseDouble(tab.one("#until").getDomProperty("value"));
        long inRange = run.samples.stream()
                .filter(one -> one.event().equals(Event.CPU))
                .filter(one -> one.timeNanos() >= Math.round(from) && one.timeNanos() < Math.round(until))
                .count();
        assertThat(tab.text(".basis")).contains(" in " + inRange + " samples");

        tab.back();
        tab.until(() -> tab.text(".basis").equals(whole));
        tab.choose("#event", "wall");
        tab.choose("#useCase", "import");
        tab.choose("#thread", "main");
        tab.await("h1", "Job\\.\\w+ has the largest share of the wall time");
    }

    @Test
    void theMethodTableSortsAndLeadsToCallersAndSource() {
        // On a busy machine, Job.allocate can outweigh Job.burn in the whole profile.
        tab.open(jobPage + "#doc=1&useCase=" + Job.class.getName() + ".operation");
        tab.one("h1 a").click();
        tab.await("#callers", "Job\\.operation");
        tab.one("#clear").click();
        tab.await("#callers", "Job\\.handedOver");
        assertThat(tab.text("#source")).contains("x = x * 31 + (x >>> 7);").containsPattern("\\d ms");

        tab.one("#sort-calls").click();
        assertThat(tab.await("#methods tbody tr", "Job\\.tick")).contains("40,000");
        tab.one("#callers a[title$=handedOver]").click();
        tab.await("#callees", "Job\\.burn");
        tab.back();
        tab.await("#method h2", "Job\\.burn");

        tab.one("#tab-run").click();
        assertThat(tab.await("#use-cases", "import")).containsPattern("Job.operation\\s+40\\s");
        assertThat(tab.text("#environment")).contains("async-profiler");
    }

    @Test
    void aComparisonColoursOnlyWhatIsSignificantAndKeepsWhatWasRemoved() throws Exception {
        List<String> arguments = new ArrayList<>(List.of("diff", "--json"));
        for (int run = 0; run < 3; run++) {
            arguments.addAll(List.of(
                    "--before", record("old" + run, Versions.class, "old").toString()));
            arguments.addAll(List.of(
                    "--after", record("new" + run, Versions.class, "new").toString()));
        }
        Path saved = Files.writeString(
                folder.resolve("diff.json"),
                Sonde.inProcess(arguments).expectExit(1).stdout());
        tab.open(report(saved));

        assertThat(tab.text(".lead")).contains("Versions.parse adds");
        assertThat(tab.text("#changes tbody tr")).containsPattern("\\+\\d+\\.\\d% to \\+\\d+\\.\\d%");
        tab.choose("#useCase", Versions.class.getName() + ".operation");
        tab.until(() -> tab.url().contains("useCase="));
        assertThat(tab.pixelsOf("significantly slower")).isBetween(1000L, tab.pixelsOf("no significant change") / 5);

        tab.one("#find").sendKeys("legacy");
        tab.await("#matched", "[1-9][\\d.]*% before, 0\\.0% after");
        tab.one("#changes a").click();
        tab.await("#shown", "Versions.parse");
        tab.clickFlame(0.3, 2);
        tab.awaitZoom("Versions.operation");
        tab.back();
        tab.awaitZoom("all");
    }

    @Test
    void aSearchLeavesAReportWithItsEvidenceAndNoSecret() throws Exception {
        SearchRun run = new SearchRun(folder);
        StringBuilder requests = new StringBuilder();
        List<String> targets = new ArrayList<>(SearchRun.numbered("/quick?i=", 10));
        targets.addAll(List.of("/spin?ms=70&token=hunter2", "/sleep?ms=40&note=" + HOSTILE.replace(" ", "%20")));
        targets.forEach(target -> requests.append("GET " + target + "\nAuthorization: Bearer hunter2\n\n###\n"));
        run.with("--requests", Files.writeString(folder.resolve("secret.http"), requests))
                .launch(Subject.JDK);
        Path page = run.out().resolve("report.html");
        tab.open(page.toUri().toString());

        assertThat(page).content().doesNotContain("hunter2");
        assertThat(tab.text("h1")).contains("2 of 12 requests are slow", "Work.spin");
        assertThat(tab.texts(".card h2")).contains("Group 1", "Group 2", "Fitness by generation");
        assertThat(tab.all("#fitness canvas")).hasSize(1);

        tab.one(".evidence a").click();
        tab.await("#matched", "[1-9][\\d.]*% of slow, 0\\.0% of fast");
        tab.one("#shown").click();
        tab.until(() -> tab.pixelsOf("bottleneck") > 1000);
        tab.clickFlame(0.3, 1);
        tab.awaitZoom("Thread.run");

        tab.one("#tab-inputs").click();
        assertThat(tab.await(".commands", "curl"))
                .contains("sonde replay ", "slow-1.har --url http://127.0.0.1:", "\"${SONDE_AUTHORIZATION}\"");
        tab.back();
        tab.awaitZoom("Thread.run");
        assertThat(tab.all("img")).isEmpty();
    }

    @Test
    void namesFromStrangersStayTextAlsoWhenServed() throws Exception {
        Path file = folder.resolve("hostile.sonde");
        try (OutputStream out = Files.newOutputStream(file)) {
            RecordingWriter writer = new RecordingWriter(out, 0);
            Stack stack = new Stack(List.of(new Frame(new Method("Evil", HOSTILE, ""), 1, 0, FrameType.COMPILED)));
            writer.describe(Map.of(HOSTILE, HOSTILE));
            writer.warn(HOSTILE);
            writer.sample(new Sample(Event.CPU, stack, HOSTILE, HOSTILE, 50_000_000, 0, 1, 1e7));
            writer.finish();
        }
        Path sources = Files.createDirectory(folder.resolve("hostile"));
        Files.writeString(sources.resolve("Evil.java"), HOSTILE);
        List<String> arguments =
                List.of("view", file.toString(), job.toString(), "--no-open", "--sources", sources.toString());
        try (Child view = Sonde.start(arguments)) {
            view.awaitStderr(Pattern.compile("Serving"));
            tab.open(view.stdout().strip());

            assertThat(tab.text(".warnings")).contains(HOSTILE);
            tab.one(".top nav a:nth-child(2)").click();
            tab.one("h1 a");
            assertThat(tab.text("h1")).contains(HOSTILE);
            assertThat(tab.text(".warnings")).isEqualTo(HOSTILE);
            tab.one("h1 a").click();
            assertThat(tab.await("#source", "script")).contains(HOSTILE);
            tab.one("#tab-run").click();
            assertThat(tab.await("#environment", "script")).contains(HOSTILE);
            assertThat(tab.all("img")).isEmpty();
            assertThat(tab.script("return window.hit")).isNull();

            tab.one(".top nav a:nth-child(3)").click();
            tab.await(".basis", "\\d\\d samples");
            view.interrupt();
            view.finish().expectExit(0);
        }
    }

    @Test
    void aProblemInAStrangersCodeStaysTextAndLeadsToItsMethod() throws Exception {
        Path file = folder.resolve("it's hostile.sonde");
        try (OutputStream out = Files.newOutputStream(file)) {
            RecordingWriter writer = new RecordingWriter(out, 0);
            Stack stack = new Stack(List.of(new Frame(new Method("Evil", HOSTILE, ""), 1, 0, FrameType.COMPILED)));
            writer.sample(new Sample(Event.CPU, stack, "main", HOSTILE + "&doc=0", 50_000_000, 0, 500, 5e9));
            writer.finish();
        }
        tab.open(report(file));

        assertThat(tab.text("#problem-1 h2")).contains(HOSTILE + "&doc=0");
        assertThat(tab.text("#problem-1 .at")).contains(HOSTILE);
        assertThat(tab.text("#problem-1 .command")).contains(HOSTILE);
        assertThat(tab.all("img")).isEmpty();
        tab.one("#problem-1 .links a").click();
        assertThat(tab.await("#matched", "Matched")).isEqualTo("Matched: 100%");
        assertThat(tab.text(".basis")).contains("Only use case " + HOSTILE + "&doc=0");
        assertThat(tab.script("return window.hit")).isNull();
    }

    @Test
    void aChainIsFoldedSoThatTheFirstScreenShowsItsEndAndHidesNoMatch() throws Exception {
        StringBuilder chain = new StringBuilder("break_interpreted");
        for (int i = 0; i < 80; i++) {
            chain.append(";java.util.Filter").append(i).append(".pass");
        }
        String stacks = chain + ";java.text.Work.parse 60\n" + chain + ";java.net.Work.send 40\n";
        String page = report(Files.writeString(folder.resolve("deep.collapsed"), stacks)) + "#doc=1";
        tab.open(page);
        tab.one(".flame").sendKeys(Keys.ARROW_DOWN);
        tab.await("#detail", "stack cut short");
        assertThat(tab.pixelsOf("java.text")).isGreaterThan(5000);
        tab.clickFlame(0.3, 4);
        tab.awaitZoom("Work.parse");
        tab.clickFlame(0.3, 1);
        tab.until(() -> tab.url().contains("unfolded=1") && tab.pixelsOf("java.text") == 0);
        tab.assertQuiet();

        for (String link : List.of("&find=Filter60", "&find=Filter60&unfolded=1")) {
            tab.open(page + link);
            tab.until(() -> tab.pixelsOf("matches the search") > 5000);
        }
    }

    @Test
    void emptyAndDamagedResultsSaySo() throws Exception {
        tab.open(jobPage + "#doc=7");
        assertThat(tab.all("#problems")).hasSize(1);
        tab.open(jobPage + "#from=9999&zoom=zz.top&tab=nothing&doc=1");
        assertThat(tab.text(".empty")).contains("No samples match");
        tab.assertQuiet();

        Path page = Path.of(URI.create(jobPage));
        Path damaged = Files.writeString(
                folder.resolve("damaged.html"),
                Files.readString(page).replace("\"stacks\":\"H4sI", "\"stacks\":\"AAAA"));
        tab.open(damaged.toUri() + "#doc=1");
        assertThat(tab.text(".failure")).contains("its stacks are damaged");
    }
}
