package dev.sonde.profile.export;

import static dev.sonde.profile.summary.Stacks.info;
import static dev.sonde.profile.summary.Stacks.method;
import static dev.sonde.profile.summary.Stacks.stack;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sonde.profile.Calls;
import dev.sonde.profile.Event;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Operations;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Setup;
import dev.sonde.profile.Stack;
import dev.sonde.profile.metric.Metric;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class ExportTest {
    private static String text(Export export, Sample... samples) throws IOException {
        List.of(samples).forEach(export::sample);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        export.write(info(Event.CPU), Event.CPU, out);
        return out.toString(UTF_8);
    }

    @Test
    void collapsedStacksMergeLinesAndKeepNamesInTheirPlace() throws IOException {
        Sample[] samples = {
            Sample.of(Event.CPU, stack("A.a:1", "x;y\nz 5"), 1, 10),
            Sample.of(Event.ALLOC, stack("A.a:1"), 1, 64),
            Sample.of(Event.CPU, stack("A.a:2", "x;y\nz 5"), 2, 2e10),
            Sample.of(Event.CPU, Stack.EMPTY, 4, 40)
        };
        assertThat(text(new CollapsedExport(null), samples)).isEqualTo("A.a;x_y_z 5 3\n[unknown] 4\n");
        assertThat(text(new CollapsedExport(CollapsedExport.Measure.VALUE), samples))
                .isEqualTo("A.a;x_y_z 5 20000000010\n[unknown] 40\n");
    }

    @Test
    void csvCellsAreNoFormulas() throws IOException {
        Export csv = new CsvExport(method -> !method.name().equals("hidden"));
        csv.calls(new Calls(method("A.a"), "", 0, 1, 7));
        assertThat(text(csv, Sample.of(Event.CPU, stack("hidden", "A.a", "\t=1+\"2\""), 2, 2e10))
                        .lines())
                .containsExactly(
                        "\"method\",\"signature\",\"event\",\"unit\",\"self\",\"inclusive\",\"selfSamples\","
                                + "\"inclusiveSamples\",\"calls\"",
                        "\"' =1+\"\"2\"\"\",\"\",\"cpu\",\"nanoseconds\",20000000000,20000000000,2,2,",
                        "\"A.a\",\"()V\",\"cpu\",\"nanoseconds\",0,20000000000,0,2,7");
    }

    private static Sample at(long micros, String useCase, String... frames) {
        return new Sample(Event.CPU, stack(frames), "worker", useCase, micros * 1000, 0, 1, 10_000);
    }

    /** Each event's values, without the fields that are the same throughout. */
    private static List<String> events(String trace) throws IOException {
        List<String> events = new ArrayList<>();
        try (JsonParser json = new JsonFactory().createParser(trace)) {
            StringJoiner event = new StringJoiner(" ");
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token.isScalarValue() && !Set.of("pid", "cat", "s").contains(json.currentName())) {
                    event.add(json.getText());
                } else if (token.isStructEnd() && json.getParsingContext().inArray()) {
                    events.add(event.toString());
                    event = new StringJoiner(" ");
                }
            }
        }
        return events;
    }

    @Test
    void aTraceMergesNeighbouringSamplesAndBreaksAtGaps() throws IOException {
        String trace = text(
                new TraceExport(),
                at(12, "list", "A.a:2", "B.b"),
                at(0, "list", "A.a:1", "B.b"),
                at(20, "list", "A.a", "C.c"),
                at(30, "", "A.a"),
                at(100, "", "A.a"));
        assertThat(events(trace))
                .containsExactly(
                        "M 1 0.000 process_name profile",
                        "B 2 0.000 list",
                        "B 2 0.000 A.a",
                        "B 2 0.000 B.b",
                        "E 2 20.000",
                        "B 2 20.000 C.c",
                        "E 2 30.000",
                        "E 2 30.000",
                        "E 2 30.000",
                        "B 2 30.000 A.a",
                        "E 2 40.000",
                        "B 2 100.000 A.a",
                        "E 2 110.000",
                        "M 2 0.000 thread_name worker");
    }

    @Test
    void aTraceHasCountersEventsAndLoad() throws IOException {
        Export trace = new TraceExport();
        trace.mark(new Mark.Count("rows", 2000, 5));
        trace.mark(new Mark.Count("rows", 1000, 2));
        trace.mark(new Mark.Happening("say \"hi\"", 1500, "main", Map.of("to", "all")));
        Histogram latency = new Histogram(3);
        latency.recordValueWithCount(1000, 6);
        trace.operations(new Operations("list", 0, 2_000_000_000, latency));
        assertThat(events(text(trace)))
                .contains(
                        "C 1 1.000 rows 2.0",
                        "C 1 2.000 rows 7.0",
                        "i 2 1.500 say \"hi\" all",
                        "M 2 0.000 thread_name main",
                        "C 1 0.000 list 3.0",
                        "C 1 0.000 list 0.001",
                        "C 1 2000000.000 list 0.0");
    }

    @Test
    void aTraceHasNoLatencyOfAPartialUseCaseNotEvenInItsTotals() throws IOException {
        Export trace = new TraceExport();
        long second = 1_000_000_000;
        trace.setup(new Setup(0, second, "", Map.of()));
        Map.of("whole", 8e6, "lost", 2e6, "", 10e6).forEach((part, nanos) -> {
            trace.readings(new Readings(0, Metric.TIME, 0, part, 0, List.of(second), List.of(nanos)));
            trace.readings(new Readings(
                    0, Metric.THROUGHPUT, 0, part, 0, List.of(second), List.of(part.isEmpty() ? 2.0 : 1.0)));
        });
        trace.readings(new Readings(0, "framework.http.time", 0, "", 0, List.of(second), List.of(10e6)));
        Histogram latency = new Histogram(3);
        latency.recordValue(1000);
        trace.operations(new Operations("whole", 0, second, latency));
        trace.operations(new Operations("lost", 0, second, latency));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        trace.write(
                new ProfileInfo("sonde", 0, 0, List.of(), Map.of(), Map.of(), List.of(), Set.of(), Set.of("lost")),
                Event.CPU,
                out);

        assertThat(events(out.toString(UTF_8)))
                .contains("C 1 0.000 whole 0.001", "C 1 0.000 application.latency 8000000.0")
                .noneMatch(event -> event.matches(".*(lost|:whole|framework.http).*"));
    }

    @Test
    void aTraceNeedsTime() {
        assertThatThrownBy(() -> text(new TraceExport(), Sample.of(Event.CPU, stack("A.a"), 1, 1)))
                .hasMessageContaining("needs the time of each sample");
    }
}
