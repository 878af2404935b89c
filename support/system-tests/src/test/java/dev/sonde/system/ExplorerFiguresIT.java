package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.common.ShellWords;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.Tab;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the figures that Chromium shows against the commands' JSON, on the golden files' recordings. */
class ExplorerFiguresIT {
    private static final Path INPUTS = Build.ROOT.resolve("cli/src/test/golden/inputs");
    private static final Path SOURCES = INPUTS.resolve("src");
    private static final Path LOCKED = INPUTS.resolve("locked.sonde");
    private static final Path COUNTED = INPUTS.resolve("counted.sonde");
    private static final String LEDGER = "com.example.ledger.Ledger.";
    private static final String STATEMENT = LEDGER + "statement";

    /** Its ends are edges of that recording's buckets, so the page need not widen it. */
    private static final String RANGE = "from=7.68&until=9.6";

    private static final String ALL_THREE = RANGE + "&useCase=" + STATEMENT + "&thread=main";

    private static final Pattern FIGURE =
            Pattern.compile("(?<![\\w.])(−?[\\d,]*\\d)(?:\\.(\\d+))?(?:[ \u00a0](ns|µs|ms|s|B|KB|MB|GB)\\b|(%))?");
    private static final Map<String, Double> UNITS =
            Map.of("µs", 1e3, "ms", 1e6, "s", 1e9, "KB", 1e3, "MB", 1e6, "GB", 1e9, "%", 0.01);

    @TempDir
    static Path folder;

    private static Tab tab;
    private static String locked;

    @BeforeAll
    static void start() throws IOException {
        tab = new Tab();
        locked = report(SOURCES, LOCKED);
    }

    @AfterAll
    static void stop() {
        if (tab != null) {
            tab.close();
        }
    }

    @AfterEach
    void noErrorAndNoRequest() throws IOException {
        tab.assertQuiet();
    }

    private static String report(Path sources, Path... files) throws IOException {
        Path page = Files.createTempFile(folder, "page", ".html");
        List<String> arguments =
                new ArrayList<>(List.of("report", "--out", page.toString(), "--sources", sources.toString()));
        Stream.of(files).map(Path::toString).forEach(arguments::add);
        Sonde.inProcess(arguments).expectExit(0);
        return page.toUri().toString();
    }

    /** What {@code top} prints for the selection in a page's fragment. */
    private static JsonNode top(Path file, String fragment) {
        List<String> arguments = new ArrayList<>(List.of("top", file.toString(), "--json", "--limit", "0"));
        for (String part : fragment.split("&", -1)) {
            arguments.add("--" + part.replace("useCase", "use-case") + (part.matches("(from|until)=.*") ? "s" : ""));
        }
        return Sonde.inProcess(arguments).expectExit(0).json();
    }

    /** The text's first figures are these, in nanoseconds, bytes or fractions, rounded as the page writes them. */
    private static void assertFigures(String text, double... expected) {
        Matcher figure = FIGURE.matcher(text);
        for (double value : expected) {
            assertThat(figure.find()).as("%s in: %s", value, text).isTrue();
            String decimals = figure.group(2) == null ? "" : figure.group(2);
            String word = figure.group(3) == null ? figure.group(4) : figure.group(3);
            double unit = word == null ? 1 : UNITS.getOrDefault(word, 1.0);
            double shown = Double.parseDouble(figure.group(1).replace(",", "").replace('−', '-') + "." + decimals);
            // Other figures than shares have three digits, of which zeros at the end are not written.
            double half = 0.5001 * Math.pow(10, -decimals.length()) * unit;
            double error = "%".equals(word) ? half : Math.min(half, 0.005 * Math.abs(value));
            assertThat(shown * unit).as("%s in: %s", figure.group(), text).isCloseTo(value, within(error));
        }
    }

    private static double number(JsonNode node, String pointer) {
        return node.requiredAt("/" + pointer).asDouble();
    }

    private static double nanos(JsonNode node, String pointerToMillis) {
        return 1e6 * number(node, pointerToMillis);
    }

    private static JsonNode with(JsonNode list, String field, String value) {
        return list.valueStream()
                .filter(one -> one.path(field).asText().equals(value))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + value + " in " + list));
    }

    /** Holds the open page against the JSON, and returns the problems. */
    private static List<JsonNode> assertShowsDiagnosis(String... arguments) {
        JsonNode diagnosis = Sonde.inProcess(Stream.concat(Stream.of("diagnose", "--json"), Stream.of(arguments))
                        .toList())
                .expectExit(0)
                .json();
        List<JsonNode> problems = diagnosis.path("problems").valueStream().toList();
        assertThat(tab.all("[id^=problem-]")).isNotEmpty().hasSameSizeAs(problems);
        assertThat(tab.text("h1")).isEqualTo(problems.get(0).path("summary").asText() + ".");
        for (int rank = 1; rank <= problems.size(); rank++) {
            JsonNode problem = problems.get(rank - 1);
            String card = "#problem-" + rank + " ";
            assertThat(tab.text(card + "h2"))
                    .isEqualTo(rank + ". " + problem.path("summary").asText());
            assertThat(tab.texts(card + ".why div")).isEqualTo(words(problem.path("evidence")));
            assertThat(tab.text(card + ".fix")).isEqualTo(problem.path("remedy").asText());
            assertThat(tab.text(card + ".command pre")).isEqualTo(ShellWords.join(words(problem.path("more"))));
            if (problem.path("line").asInt() > 0) {
                assertThat(tab.text(card + ".place"))
                        .isEqualTo(problem.path("file").asText() + ":" + problem.path("line"));
            }
            if (problem.has("lowMillis")) {
                assertFigures(tab.text(card + ".stake"), nanos(problem, "lowMillis"), nanos(problem, "highMillis"));
            }
            if (problem.has("millis")) {
                assertFigures(tab.text(card + ".stake").replaceFirst(".*It is", ""), number(problem, "share"));
            }
        }
        assertThat(tab.text("#checked p")).endsWith(String.join(", ", words(diagnosis.path("checked"))) + ".");
        for (JsonNode unchecked : diagnosis.path("unchecked")) {
            assertThat(tab.texts("#checked p"))
                    .anySatisfy(sentence -> assertThat(sentence)
                            .contains("Not checked", unchecked.path("kind").asText())
                            .containsIgnoringCase(unchecked.path("why").asText()));
        }
        return problems;
    }

    private static JsonNode ofKind(List<JsonNode> problems, String kind) {
        return with(new ObjectMapper().valueToTree(problems), "kind", kind);
    }

    private static List<String> words(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }

    @Test
    void theFirstPageShowsWhatDiagnosePrintsAndLeadsToTheEvidence() throws IOException {
        tab.open(report(SOURCES, COUNTED) + "#theme=dark&thread=absent");
        assertThat(tab.text(".coverage")).contains("all threads");
        List<JsonNode> problems = assertShowsDiagnosis(COUNTED.toString());

        JsonNode loop = ofKind(problems, "n-plus-one");
        String card = "#problem-" + (problems.indexOf(loop) + 1);
        tab.one(card + " a.place").click();
        assertThat(tab.one("#file .marked").getText()).contains("executeQuery");
        tab.back();
        tab.until(() -> tab.all("#file").isEmpty());
        tab.one(card + " .links a").click();
        assertThat(tab.one("#outbound tr:has(.chosen)").getText()).contains("Ledger.java:" + loop.path("line"));
        assertThat(tab.one("#useCase").getDomProperty("value"))
                .isEqualTo(loop.path("useCase").asText());
        assertThat(tab.one("#event").getDomProperty("value")).isEqualTo("sql");
        assertThat(tab.url()).contains("theme=dark").doesNotContain("absent");

        tab.open(locked);
        problems = assertShowsDiagnosis(LOCKED.toString());
        JsonNode stretch = ofKind(problems, "slow-stretch");
        tab.one("#problem-" + (problems.indexOf(stretch) + 1) + " .links a").click();
        assertThat(stretch.at("/evidence/0").asText())
                .startsWith(tab.one("#phenomena .chosen a").getText());
        assertThat(tab.one("#whole").isEnabled()).isTrue();
    }

    @Test
    void severalProfilesHaveOneRankingWithoutWhatIsAccepted() throws IOException {
        String other = COUNTED.toString();
        Path accepted = Files.writeString(folder.resolve("accepted.txt"), "n-plus-one " + LEDGER + "note\n");
        Path page = folder.resolve("accepted.html");
        Sonde.inProcess("report", other, LOCKED.toString(), "--accepted=" + accepted, "--out=" + page)
                .expectExit(0);
        tab.open(page.toUri().toString());

        List<JsonNode> problems = assertShowsDiagnosis(other, LOCKED.toString(), "--accepted=" + accepted);
        assertThat(tab.text("#accepted")).contains("N+1 queries");
        for (int rank = 1; rank <= problems.size(); rank++) {
            tab.one("#problem-" + rank + " .links a").click();
            tab.until(() -> tab.all("#problems").isEmpty());
            assertThat(problems.get(rank - 1).at("/more/2").asText())
                    .endsWith(tab.one(".top nav [aria-current]").getDomAttribute("title"));
            tab.back();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "event=cpu",
                "event=sql&" + RANGE,
                "event=cpu&useCase=" + STATEMENT,
                "event=alloc&thread=main",
                "event=wall&" + ALL_THREE
            })
    void aProfileShowsWhatTopPrintsForTheSameSelection(String selection) {
        JsonNode top = top(LOCKED, selection);
        tab.open(locked + "#doc=1&tab=methods&find=" + LEDGER + "&" + selection);
        assertFigures(tab.text(".basis"), number(top, "total"));
        assertThat(tab.rows("#methods")).isNotEmpty().allSatisfy(row -> {
            JsonNode method = with(top.path("methods"), "method", row.get(3));
            List<String> costs = List.of("own", "self", "inclusive");
            for (int i = 0; i < costs.size(); i++) {
                double cost = number(method, costs.get(i));
                if (cost == 0) {
                    assertThat(row.get(i)).isEmpty();
                } else {
                    assertFigures(row.get(i).replace("<0.1%", "0.0%"), cost, cost / number(top, "total"));
                }
            }
        });
        if (!selection.contains("useCase")) {
            String option =
                    tab.one("#useCase option[value='" + STATEMENT + "']").getDomProperty("text");
            assertFigures(
                    option, number(with(top.path("useCases"), "useCase", STATEMENT), "total") / number(top, "total"));
        }

        tab.one("#tab-run").click();
        tab.one("#use-cases");
        boolean ranged = selection.contains(RANGE);
        JsonNode whole = top(LOCKED, "event=cpu");
        assertThat(tab.rows("#use-cases")).hasSameSizeAs(top.path("useCases")).allSatisfy(row -> {
            JsonNode useCase = with(top.path("useCases"), "useCase", row.get(0));
            JsonNode timed = ranged ? with(whole.path("useCases"), "useCase", row.get(0)) : useCase;
            assertFigures(
                    String.join(" ", row.subList(1, row.size())),
                    number(useCase, "count"),
                    nanos(timed, "p50Millis"),
                    nanos(timed, "p95Millis"),
                    nanos(timed, "p99Millis"),
                    number(useCase, "perOperation"),
                    number(useCase, "total"));
        });
        assertThat(tab.rows("#time")).hasSameSizeAs(top.path("time")).allSatisfy(row -> {
            JsonNode split = with(whole.path("time"), "useCase", row.get(0));
            assertFigures(row.get(1), nanos(split, "meanMillis"));
            assertFigures(row.get(2), number(split, "millis/cpu") / number(split, "meanMillis"));
        });
        assertThat(tab.text("main").contains("Percentiles and statuses cover the whole recording"))
                .isEqualTo(ranged);
        assertThat(tab.text("#time-went").contains("the whole recording")).isEqualTo(ranged);

        JsonNode statements = top(
                        LOCKED,
                        selection.replaceFirst("event=\\w+", "event=sql").replace("&thread=main", ""))
                .path("outbound");
        assertThat(tab.text("#outcalls").contains("cover all threads")).isEqualTo(selection.contains("thread="));
        List<List<String>> rows = tab.rows("#outbound");
        assertThat(rows).isNotEmpty().hasSameSizeAs(statements);
        for (int i = 0; i < rows.size(); i++) {
            JsonNode statement = statements.get(i);
            assertThat(rows.get(i).get(0)).matches("(?s)\\w+ entry[,\\n].*Ledger.java:" + statement.path("line"));
            assertFigures(
                    rows.get(i).get(1) + " " + rows.get(i).get(3),
                    number(statement, "calls"),
                    nanos(statement, "millis"));
            if (statement.has("callsEach")) {
                assertFigures(rows.get(i).get(2), number(statement, "callsEach"));
            }
        }
        tab.one(".statement summary").click();
        assertThat(tab.text(".statement pre"))
                .isEqualTo(statements.at("/0/text").asText());
    }

    @Test
    void theSlowestExecutionsAreThoseOfTopAndLeadToTheirSource() {
        JsonNode tail = top(LOCKED, "slow&useCase=" + STATEMENT).at("/slow/0");
        tab.open(locked + "#doc=1&tab=slow&" + ALL_THREE);
        assertThat(tab.all("#slow .card")).hasSize(1);
        assertThat(tab.text("#slow .coverage")).contains("all threads and the whole recording");
        assertFigures(
                tab.text("#slow h2"),
                number(tail, "slow"),
                nanos(tail, "slowMillis"),
                number(tail, "typical"),
                nanos(tail, "typicalMillis"));
        assertFigures(
                tab.text("#slow tbody tr"),
                nanos(tail, "methods/0/slowMillis"),
                nanos(tail, "methods/0/typicalMillis"));

        tab.one("#slow a.place").click();
        assertThat(tab.one("#file .marked").getText()).contains("synchronized (books)");
        tab.back();
        tab.until(() -> tab.all("#file").isEmpty());
    }

    @Test
    void aSelectionStaysInSightCarriesOverAndIsNeverDroppedSilently() {
        tab.open(locked + "#doc=1&" + ALL_THREE);
        tab.drag("#timeline .u-over", 0.2, 0.2);
        assertThat(tab.one("#timeline .selected").getRect().getWidth()).isGreaterThan(100);
        String basis = tab.text(".basis");

        tab.one(".top nav a:nth-child(3)").click();
        assertFigures(tab.await("#range", "From"), 7.68e9, 9.6e9);
        assertThat(tab.text(".coverage")).contains("all use cases and all threads");
        tab.one(".top nav a:nth-child(2)").click();
        tab.until(() -> tab.text(".basis").equals(basis));

        tab.open(locked + "#doc=1&useCase=absent");
        assertThat(tab.text("main")).contains("no use case “absent”").doesNotContainPattern("\\d");
        tab.one("#unselect").click();
        tab.await(".basis", "samples");
    }

    @Test
    void showingAMethodMarksItAloneUntilTheGraphIsLeft() {
        JsonNode top = top(LOCKED, "event=cpu");
        // Its name begins that of Ledger.interest.
        tab.open(locked + "#doc=1&show=" + LEDGER + "inter");
        assertThat(tab.text("#matched")).isEqualTo("Matched: 0.0%");
        tab.open(locked + "#doc=1&tab=methods&method=" + LEDGER + "amount");
        tab.one("#show-in-flame").click();
        assertFigures(
                tab.await("#matched", "Matched"),
                number(with(top.path("methods"), "method", LEDGER + "amount"), "inclusive") / number(top, "total"));
        tab.one("#tab-methods").click();
        tab.one("#methods");
        assertThat(tab.rows("#methods")).hasSizeGreaterThan(10);
        assertThat(tab.url()).doesNotContain("show=", "find=");
    }

    @Test
    void layersShowWhatExplainPrints() throws IOException {
        JsonNode found =
                Sonde.inProcess("explain", LOCKED.toString(), "--json").json().at("/phenomena/0");
        tab.open(locked + "#doc=2&" + ALL_THREE);
        assertThat(tab.texts(".coverage")).anyMatch(text -> text.startsWith("The findings cover the whole recording"));
        List<List<String>> rows = tab.rows("#evidence table");
        assertFigures(
                rows.get(0).get(1) + " " + rows.get(0).get(2),
                number(found, "symptom/normal"),
                number(found, "symptom/during"));
        assertThat(rows.get(1).get(0)).isEqualTo(found.at("/causes/0/metric").asText());
        assertFigures(rows.get(1).get(2), number(found, "causes/0/during"));
        assertThat(Double.parseDouble(rows.get(1).get(4))).isCloseTo(number(found, "causes/0/score"), within(0.005));
        assertThat(tab.text("#charts")).contains("(operations/s)");

        String orange = """
                const canvas = document.querySelector('.metric canvas');
                const { data } = canvas.getContext('2d').getImageData(0, 12, canvas.width, 1);
                const xs = [...Array(canvas.width).keys()].filter((x) => data[4 * x] > data[4 * x + 2] + 150);
                return xs.reduce((sum, x) => sum + x, 0) / xs.length / canvas.width""";
        String lagging =
                Files.readString(Path.of(URI.create(locked))).replace("\"lagSeconds\":0.0", "\"lagSeconds\":0.2");
        tab.open(Files.writeString(folder.resolve("lagging.html"), lagging).toUri() + "#doc=2");
        assertThat(tab.text("#evidence")).containsPattern("200.ms earlier");
        // Only the chosen phenomenon is orange: the first is late in the run, and the second before it.
        tab.until(() -> tab.script(orange) instanceof Double middle && middle > 0.7);
        tab.one("#phenomena tr + tr a").click();
        tab.until(() -> tab.script(orange) instanceof Double middle && middle < 0.6);
    }

    @Test
    void aComparisonShowsWhatDiffPrintsAndNoGraphOfOtherRecordings() throws IOException {
        List<String> arguments = new ArrayList<>(List.of("diff", "--json"));
        double[] inclusive = new double[2];
        double[] totals = new double[2];
        for (String name : List.of("old-1", "old-2", "old-3", "new-1", "new-2", "new-3")) {
            Path copy = Files.copy(INPUTS.resolve(name + ".sonde"), folder.resolve(name + ".sonde"));
            int side = name.startsWith("old") ? 0 : 1;
            arguments.addAll(List.of(side == 0 ? "--before" : "--after", copy.toString()));
            JsonNode top = top(copy, "useCase=" + STATEMENT);
            inclusive[side] += number(with(top.path("methods"), "method", LEDGER + "entries"), "inclusive");
            totals[side] += number(top, "total");
        }
        JsonNode diff = Sonde.inProcess(arguments).expectExit(1).json();
        Path saved = Files.writeString(folder.resolve("diff.json"), diff.toString());
        tab.open(report(SOURCES, saved) + "#show=" + LEDGER + "entries&" + ALL_THREE);
        assertThat(tab.text(".coverage")).contains("all threads and the whole recording");
        assertFigures(tab.text("#matched"), inclusive[0] / totals[0], inclusive[1] / totals[1]);
        List<List<String>> rows = tab.rows("#changes");
        assertThat(rows).hasSameSizeAs(diff.path("regressions"));
        for (int i = 0; i < rows.size(); i++) {
            JsonNode one = diff.path("regressions").get(i);
            assertFigures(rows.get(i).get(1), number(one, "change"), number(one, "low"), number(one, "high"));
        }
        assertThat(tab.texts("#changes a.place")).containsOnly("Ledger.java:76");
        JsonNode each = diff.at("/useCases/0/perOperation");
        assertFigures(
                tab.text("#operations tbody tr"),
                Stream.of("before", "after", "change", "low", "high")
                        .mapToDouble(field -> number(each, field))
                        .toArray());

        Files.copy(LOCKED, folder.resolve("new-2.sonde"), StandardCopyOption.REPLACE_EXISTING);
        tab.open(report(SOURCES, saved));
        assertThat(tab.text("#flame")).contains("have changed since they were compared");
        assertThat(tab.all("canvas")).isEmpty();
    }

    @Test
    void patternsShowWhatMinePrintsAndMarkNoLineOfAChangedSource() throws IOException {
        Path page = folder.resolve("patterns.html");
        Path moved = Files.createDirectory(folder.resolve("moved"));
        Files.writeString(
                moved.resolve("Ledger.java"),
                "\n\n" + Files.readString(SOURCES.resolve("com/example/ledger/Ledger.java")));
        for (Path sources : List.of(SOURCES, moved)) {
            JsonNode pattern = Sonde.inProcess(
                            "mine",
                            INPUTS.resolve("flow.sonde").toString(),
                            "--max-edges=3",
                            "--json",
                            "--report=" + page,
                            "--sources=" + sources)
                    .expectExit(0)
                    .json()
                    .at("/patterns/0");
            tab.open(page.toUri() + "#" + ALL_THREE);
            assertThat(tab.text(".coverage")).contains("all use cases, all threads and the whole recording");
            assertFigures(tab.text("#pattern h2"), number(pattern, "share"));
            assertThat(tab.text("#pattern h2")).containsPattern("± \\d");
            assertFigures(tab.text("#instances tr"), number(pattern, "instances/0/share"));
            assertThat(tab.all("#source .marked").isEmpty()).isEqualTo(sources.equals(moved));
            assertThat(tab.all(".misfit").isEmpty()).isEqualTo(sources.equals(SOURCES));
        }
        tab.onPhone(() -> {
            tab.all("#instances a.method").get(1).click();
            tab.until(() -> (Boolean) tab.script(
                    "return document.querySelector('#instance').getBoundingClientRect().top < innerHeight / 2"));
        });
    }

    @Test
    void aSearchShowsItsResultAndASearchedMethodItsTest() throws IOException {
        ObjectNode result = (ObjectNode)
                new ObjectMapper().readTree(INPUTS.resolve("search/result.json").toFile());
        result.put("subject", LEDGER + "entries");
        ObjectNode first = result.withObject("/bottlenecks/0")
                .put("slowCalls", 0.5)
                .put("callsInTrigger", 7)
                .put("inTrigger", 14);
        result.withObject("/findings/0")
                .put("test", "/srv/Finding1Test.java")
                .set("growth", new ObjectMapper().readTree("""
                {"parameter": "a", "measure": "depth", "exponent": 14.6, "error": 1, "exponential": true, "by": "work",
                 "points": [{"size": 1, "cost": 1, "work": 10}, {"size": 2, "cost": 1, "work": 100}]}"""));
        tab.open(
                report(SOURCES, Files.writeString(folder.resolve("method.json"), result.toString())) + "#" + ALL_THREE);
        assertThat(tab.text(".coverage")).contains("all use cases, all threads and the whole recording");
        assertThat(tab.text("#likely")).contains("Likely N+1 queries at Ledger.note (Ledger.java:76): 400 in a slow");
        assertFigures(tab.text(".sides"), nanos(first, "inTrigger"), nanos(first, "fast"));
        assertThat(tab.text(".evidence"))
                .containsPattern("accounts=20: 14.ms in 7 calls")
                .doesNotContain("0.5");
        assertThat(tab.text(".evidence a.place")).isEqualTo("Ledger.java:66");
        assertFigures(
                tab.rows("#outbound").get(0).get(1),
                number(result, "outbound/0/fastCalls"),
                number(result, "outbound/0/slowCalls"));

        tab.one("#tab-findings").click();
        assertThat(tab.await("#finding-1", "Growth"))
                .contains("Finding1Test.java", "exponential in its depth")
                .doesNotContain("14.6", "HAR file");
        assertThat(tab.one("#finding-1 .chart").getDomAttribute("aria-label")).startsWith("The counted work against");
    }

    @Test
    void filesOfOneNameHaveDifferentTabsAndNoViewIsWiderThanAPhone() throws IOException {
        Path twin = Files.copy(
                INPUTS.resolve("flow.sonde"),
                Files.createDirectory(folder.resolve("twin")).resolve("locked.sonde"));
        String page = report(SOURCES, LOCKED, twin, INPUTS.resolve("search"));
        tab.open(page);
        assertThat(tab.texts(".top nav a")).hasSize(7).doesNotHaveDuplicates();
        tab.onPhone(() -> {
            for (String view : List.of(
                    "doc=0",
                    "doc=1&tab=methods&method=" + STATEMENT,
                    "doc=1&tab=run",
                    "doc=3",
                    "doc=4",
                    "doc=4&tab=catalogue",
                    "doc=6")) {
                tab.open(page + "#" + view);
                assertThat(tab.script("return document.documentElement.scrollWidth"))
                        .as(view)
                        .isEqualTo(390L);
                assertThat(tab.script("""
                        return [...document.querySelectorAll('.method')]
                          .map((name) => [name.textContent, name.getBoundingClientRect()])
                          .filter(([, box]) => box.height > 45 && box.width < 100).map(([text]) => text).join()"""))
                        .as("names that are broken into narrow lines in %s", view)
                        .isEqualTo("");
            }
        });
    }
}
