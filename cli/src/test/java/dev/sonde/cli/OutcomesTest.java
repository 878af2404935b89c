package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sonde.profile.Event;
import dev.sonde.profile.Execution;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcomes;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Setup;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Stack;
import dev.sonde.profile.Statuses;
import dev.sonde.profile.Unowned;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.Timeline;
import dev.sonde.profile.recording.RecordingWriter;
import dev.sonde.vertical.trace.LayeredRun;
import dev.sonde.vertical.trace.SpecResult;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands make of recordings with failed answers, partial use cases and renamed routes. */
class OutcomesTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String ROUTE = "GET /owners/{ownerId}";
    private static final String TRACE = "0af7651916cd43dd8448eb211c80319c";
    private static final long MS = 1_000_000;
    private static final long SECOND = 1000 * MS;
    private static final Stack WORK =
            new Stack(List.of(new Frame(new Method("app.Owners", "show", "()V"), 7, 0, FrameType.JAVA)));

    @TempDir
    Path folder;

    private int files;

    /** Ten seconds of a route with 100 answers in each, beside one that never changes. */
    private record Run(String route, long millis, long failed, long unanswered, boolean hasOutcomes) {
        static Run of(long millis, long failed, long unanswered) {
            return new Run(ROUTE, millis, failed, unanswered, true);
        }

        void write(RecordingWriter writer, long start) {
            Histogram latencies = new Histogram(2);
            latencies.recordValueWithCount(millis * MS, 100);
            writer.operations(new Operations(route, start, start + SECOND, latencies));
            writer.sample(new Sample(Event.CPU, WORK, "http-1", route, start, 0, 10 * millis, 100.0 * millis * MS));
            if (hasOutcomes) {
                Statuses statuses = new Statuses(List.of(0L, 0L, 100 - failed, 0L, 0L, failed));
                writer.outcomes(new Outcomes(
                        route,
                        start,
                        start + SECOND,
                        100 + unanswered,
                        unanswered,
                        new Outcomes.Ended(100, 100 * millis * MS, millis * MS, statuses),
                        100 * millis * MS,
                        Map.of()));
            }
            writer.spending(new Spending(
                    route, start, start + SECOND, Map.of("cpu", 100 * millis * MS), Map.of(), held(100 * millis)));
            writer.execution(new Execution(
                    route,
                    start,
                    millis * MS,
                    true,
                    Map.of(WORK, millis * MS),
                    "",
                    new Spending(route, start, start, Map.of("cpu", millis * MS), Map.of(), held(millis))));
            writer.readings(
                    new Readings(0, Metric.TIME, 0, route, start, List.of(SECOND), List.of(100.0 * millis * MS)));
            writer.readings(new Readings(0, Metric.THROUGHPUT, 0, route, start, List.of(SECOND), List.of(100.0)));
        }
    }

    private static Spending.Held held(long millis) {
        return new Spending.Held(millis * MS, 0, millis * MS);
    }

    private Path recording(Run run) throws IOException {
        Path file = folder.resolve(files++ + ".sonde");
        try (OutputStream out = Files.newOutputStream(file)) {
            RecordingWriter writer = new RecordingWriter(out, 0);
            writer.setup(
                    new Setup(0, SECOND, "specification S { assert max(application.latency) < 500ms; }", Map.of()));
            for (long start = 0; start < 10 * SECOND; start += SECOND) {
                run.write(writer, start);
                new Run("GET /steady", 5, 0, 0, run.hasOutcomes).write(writer, start);
                writer.unowned(new Unowned(
                        start,
                        start + SECOND,
                        new Unowned.Part(4 * SECOND, SECOND),
                        new Unowned.Part(10, 1),
                        Map.of("worker-*", SECOND)));
                writer.readings(new Readings(
                        0, Metric.TIME, 0, "", start, List.of(SECOND), List.of(100.0 * (run.millis + 5) * MS)));
                writer.readings(new Readings(0, Metric.THROUGHPUT, 0, "", start, List.of(SECOND), List.of(200.0)));
            }
            // One execution takes 400 ms more, three quarters of that without a processor and the rest without a
            // thread.
            writer.execution(new Execution(
                    run.route,
                    3 * SECOND,
                    (run.millis + 400) * MS,
                    false,
                    Map.of(WORK, run.millis * MS),
                    TRACE,
                    new Spending(
                            run.route,
                            0,
                            0,
                            Map.of("cpu", run.millis * MS, "runqueue", 300 * MS),
                            Map.of(),
                            held(run.millis + 300))));
            writer.flush(10 * SECOND);
            writer.finish();
        }
        return file;
    }

    private static JsonNode json(Object... words) throws IOException {
        Terminal run = Terminal.sonde(
                Stream.concat(Stream.of(words), Stream.of("--json")).toArray());
        assertThat(run.exit()).as(run.err()).isLessThan(ExitCode.BAD_INPUT);
        return JSON.readTree(run.out());
    }

    private JsonNode diff(Run before, Run after) throws IOException {
        List<Object> words = new ArrayList<>(List.of("diff"));
        for (int run = 0; run < 3; run++) {
            words.addAll(List.of("--before", recording(before), "--after", recording(after)));
        }
        return json(words.toArray());
    }

    private static List<String> useCases(JsonNode result, String list) {
        return result.path(list).findValuesAsText("useCase");
    }

    @Test
    void topShowsStatusesAndUnownedWork() throws IOException {
        Path file = recording(Run.of(100, 7, 0));

        JsonNode useCase = json("top", file).at("/useCases/0");
        assertThat(useCase.path("partial").toString() + useCase.path("statuses"))
                .isEqualTo("false{\"2xx\":930,\"5xx\":70}");
        assertThat(Terminal.sonde("top", file).out())
                .containsPattern("2xx +5xx +Use case\n +930 +70 +GET /owners")
                .contains(
                        "In no use case: 25% of the application's CPU time and 10 of 100 statements (threads worker-*)");
    }

    @Test
    void aPartialUseCaseHasNoLatencyAnywhere() throws IOException {
        Path file = recording(Run.of(100, 0, 50));

        JsonNode top = json("top", file);
        assertThat(top.at("/useCases/0/partial").asBoolean()).isTrue();
        assertThat(top.at("/useCases/0").fieldNames())
                .toIterable()
                .doesNotContain("p50Millis", "p95Millis", "p99Millis", "perOperation");
        assertThat(useCases(top, "time")).containsExactly("GET /steady");
        Terminal text = Terminal.sonde("top", file);
        assertThat(text.out()).containsPattern("1,000( +unknown){4} .*ownerId} \\(partial\\)");
        assertThat(text.err()).contains(ROUTE, "worker-*");
        assertThat(json("top", file, "--slow").path("slow")).isEmpty();

        Path page = folder.resolve("page.html");
        Terminal.sonde("report", file, "--out", page);
        JsonNode documents =
                JSON.readTree(StringUtils.substringBetween(Files.readString(page), "id=\"documents\">", "</script>"));
        JsonNode row = documents.findParent("partial");
        assertThat(row.path("useCase").asText()).isEqualTo(ROUTE);
        assertThat(row.path("partial").asBoolean()).isTrue();
        assertThat(row.fieldNames()).toIterable().containsExactlyInAnyOrder("useCase", "count", "partial", "statuses");

        Timeline timeline = LayeredRun.read(file).timeline();
        assertThat(timeline.find(Metric.LATENCY + ":" + ROUTE)).isEmpty();
        assertThat(timeline.find(Metric.LATENCY).orElseThrow().mean()).isCloseTo(5e6, within(1.0));
    }

    @Test
    void noAssertionOnLatencyHoldsBesideAPartialUseCase() throws IOException {
        assertThat(LayeredRun.read(recording(Run.of(100, 0, 0))).result().passes())
                .isTrue();
        assertThat(LayeredRun.read(recording(Run.of(100, 0, 50))).result().assertions())
                .extracting(SpecResult.Verdict::outcome)
                .containsExactly("undecided");
    }

    @Test
    void theTailHasItsTracesItsTimeAndItsRemainder() throws IOException {
        Path file = recording(Run.of(100, 0, 0));

        JsonNode tail = json("top", file, "--slow").at("/slow/0");
        assertThat(tail.path("unexplainedMillis").asDouble()).isEqualTo(400);
        assertThat(tail.at("/time/slow/millis/runqueue").asDouble()).isEqualTo(300);
        assertThat(tail.at("/traces/0/traceId").asText()).isEqualTo(TRACE);
        assertThat(Terminal.sonde("top", file, "--slow").out())
                .contains("Not explained by a method: 400 ms", TRACE)
                .containsPattern("CPU +Run queue .* No thread .*\n *500 ms +20% +60% +20% +slow");
    }

    @Test
    void aQuickFailureIsNoImprovement() throws IOException {
        assertThat(useCases(diff(Run.of(100, 1, 0), Run.of(20, 1, 0)), "improvements"))
                .contains(ROUTE);

        JsonNode failing = diff(Run.of(100, 1, 0), Run.of(20, 80, 0));
        assertThat(failing.path("improvements")).isEmpty();
        assertThat(failing.path("warnings").toString()).contains("80% failed after the change, against 1% before");
        assertThat(failing.at("/useCases/0/failures/after").asDouble()).isEqualTo(0.8);

        assertThat(useCases(diff(Run.of(20, 1, 0), Run.of(100, 80, 0)), "regressions"))
                .contains(ROUTE);
        assertThat(diff(new Run("GET /owners/{id}", 100, 0, 0, false), Run.of(20, 80, 0))
                        .path("improvements"))
                .isEmpty();
    }

    @Test
    void diffJudgesNoPartialUseCase() throws IOException {
        JsonNode both = diff(Run.of(20, 0, 50), Run.of(100, 0, 50));
        assertThat(both.path("passed").asBoolean()).isTrue();
        assertThat(both.at("/uncompared/0").asText()).isEqualTo(ROUTE);

        JsonNode one = diff(Run.of(100, 0, 0), Run.of(20, 0, 50));
        assertThat(useCases(one, "useCases")).doesNotContain(ROUTE).contains("GET /steady");
        assertThat(useCases(one, "improvements")).doesNotContain(ROUTE);
        assertThat(one.at("/uncompared/0").asText()).isEqualTo(ROUTE);
    }

    @Test
    void aPathOfTheLastReleasePairsWithItsTemplate() throws IOException {
        JsonNode diff = diff(new Run("GET /owners/{id}", 20, 0, 0, false), Run.of(100, 0, 0));

        assertThat(useCases(diff, "regressions")).containsExactly(ROUTE);
        assertThat(diff.path("uncompared")).isEmpty();
    }
}
