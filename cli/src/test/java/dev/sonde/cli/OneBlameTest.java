package dev.sonde.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.CodedInputStream;
import dev.sonde.fleet.server.Access;
import dev.sonde.fleet.server.Collector;
import dev.sonde.fleet.store.Store;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.profile.Event;
import dev.sonde.profile.Execution;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Location;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Setup;
import dev.sonde.profile.Stack;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.recording.RecordingWriter;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.report.page.FleetPage;
import dev.sonde.search.contrast.Bottleneck;
import dev.sonde.search.contrast.Bottlenecks;
import dev.sonde.search.contrast.SlowAndFastTraces;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.RequestCounts;
import dev.sonde.search.trace.RequestTrace;
import dev.sonde.search.trial.Observation;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.HdrHistogram.Histogram;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One costly stack goes through every analysis, without any include, and all must name the same method and line. */
class OneBlameTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String USE_CASE = "GET /owners";
    private static final long MILLI = 1_000_000;
    private static final long TICK = 100 * MILLI;
    private static final int TICKS = 300;

    @TempDir
    Path folder;

    private final Random random = new Random(1);
    private final IncludedCode code = new IncludedCode("app.jar", List.of());
    private Stack costly;

    /** What the use case always does. */
    private final List<Stack> usual = new ArrayList<>();

    /** Only where its classes came from shows that {@code org.hibernate.tutorial} is an application. */
    @ParameterizedTest
    @CsvSource({
        "org.springframework.samples.petclinic, org.hibernate.Type.read, org.springframework.samples.petclinic.Owners.list",
        "org.hibernate.tutorial, org.hibernate.Type.read, org.hibernate.tutorial.Owners.list",
        "org.hibernate.tutorial, org.h2.Index.find, org.h2.Index.find"
    })
    void allNameTheSameMethodAndApplicationLine(String application, String callee, String blamed) throws Exception {
        String server = "org.apache.catalina.Valve.invoke:5";
        String owners = application + ".Owners";
        costly = stack(
                server,
                owners + ".serve:20",
                owners + ".list:42",
                "org.hibernate.Loader.load:70",
                callee + ":80",
                "java.util.HashMap.get:90");
        for (String method : List.of("check", "render", "list")) {
            usual.add(stack(server, owners + ".serve:21", owners + "." + method + ":60"));
        }
        for (Frame frame : costly.frames().subList(1, costly.frames().size())) {
            String owner = frame.method().owner();
            code.add(Wire.WovenClass.newBuilder()
                    .setName(owner)
                    .setCodeSource(
                            owner.equals(owners) ? "/app.jar/!BOOT-INF/classes/!/" : "/app.jar/!BOOT-INF/lib/a.jar!/")
                    .build());
        }
        List<Object> diff = new ArrayList<>(List.of("diff"));
        for (int run = 0; run < 3; run++) {
            diff.addAll(
                    List.of("--before", recording("before" + run, false), "--after", recording("after" + run, true)));
        }
        Path after = folder.resolve("after0");

        Map<String, String> named = new LinkedHashMap<>();
        named.put("top", named(json("top", after, "--sort", "own").at("/methods/0")));
        named.put("top --slow", named(json("top", after, "--slow").at("/slow/0/methods/0")));
        named.put("search", search());
        named.put("diff", named(json(diff.toArray()).at("/regressions/0")));
        named.put("explain", named(json("explain", after).at("/phenomena/0/methods/0")));
        named.put("page", page(after));
        try (Collector collector = collector()) {
            Object url = collector.url();
            named.put(
                    "fleet top",
                    named(json("fleet", "top", "--server", url, "--app", "pets", "--release", 2, "--sort", "own")
                            .at("/methods/0")));
            named.put(
                    "fleet diff",
                    named(json("fleet", "diff", "--server", url, "--app", "pets", "--before", 1, "--after", 2)
                            .at("/regressions/0")));
        }

        assertThat(named)
                .allSatisfy((command, answer) ->
                        assertThat(answer).as(command).isEqualTo(blamed + " from " + owners + ".list:42"));
        assertThat(Terminal.sonde("top", after).out())
                .containsPattern("Own .* Method\n.* \\Q" + blamed + "\\E.*\\(line 42\\), leaf HashMap.get\n");
    }

    /** Outermost first, each as {@code Class.method:line}. */
    private static Stack stack(String... frames) {
        List<Frame> stack = new ArrayList<>();
        for (String frame : frames) {
            String name = StringUtils.substringBefore(frame, ":");
            Method method = new Method(
                    StringUtils.substringBeforeLast(name, "."), StringUtils.substringAfterLast(name, "."), "()V");
            stack.add(
                    0, new Frame(method, Integer.parseInt(StringUtils.substringAfter(frame, ":")), 0, FrameType.JAVA));
        }
        return new Stack(stack);
    }

    private static JsonNode json(Object... words) throws IOException {
        Terminal run = Terminal.sonde(
                Stream.concat(Stream.of(words), Stream.of("--json")).toArray());
        assertThat(run.exit()).as(run.err()).isLessThan(ExitCode.BAD_INPUT);
        return JSON.readTree(run.out());
    }

    private static String named(JsonNode finding) {
        return finding.path("method").asText() + " from "
                + finding.at("/applicationLine/method").asText() + ":"
                + finding.at("/applicationLine/line").asInt();
    }

    /** The costly stack is always there. In a regressed run, it makes the middle third ten times as slow. */
    private Path recording(String name, boolean regressed) throws IOException {
        Path file = folder.resolve(name);
        try (OutputStream out = Files.newOutputStream(file)) {
            RecordingWriter writer = new RecordingWriter(out, 0);
            writer.setup(new Setup(0, TICK, "", Map.of()));
            costly.frames().stream()
                    .map(Frame::method)
                    .filter(code.scope()::isApplication)
                    .forEach(method -> writer.applicationClass(method.owner()));
            List<Double> executions = new ArrayList<>();
            for (int tick = 0; tick < TICKS; tick++) {
                boolean slow = regressed && tick / (TICKS / 3) == 1;
                long latency = (slow ? 10 : 1) * MILLI;
                long start = tick * TICK;
                Map<Stack, Long> stacks = new LinkedHashMap<>();
                usual.forEach(stack -> stacks.put(stack, MILLI / 4));
                stacks.put(costly, latency - 3 * MILLI / 4);
                long count = TICK / latency;
                stacks.forEach((stack, nanos) -> {
                    long samples = about((double) (count * nanos) / MILLI);
                    writer.sample(new Sample(
                            Event.CPU, stack, "main", USE_CASE, start, 0, samples, (double) (samples * MILLI)));
                });
                Histogram latencies = new Histogram(2);
                latencies.recordValueWithCount(latency, count);
                writer.operations(new Operations(USE_CASE, start, start + TICK, latencies));
                writer.execution(new Execution(USE_CASE, start, latency, !slow, stacks, "", null));
                executions.add((double) count * (1 + 0.03 * random.nextGaussian()));
            }
            List<Long> lengths = Collections.nCopies(TICKS, TICK);
            writer.readings(new Readings(0, Metric.TIME, 0, "", 0, lengths, Collections.nCopies(TICKS, (double) TICK)));
            writer.readings(new Readings(0, Metric.THROUGHPUT, 0, "", 0, lengths, executions));
            writer.flush(TICKS * TICK);
            writer.finish();
        }
        return file;
    }

    private long about(double samples) {
        return Math.max(1, Math.round(samples + Math.sqrt(samples) * random.nextGaussian()));
    }

    /** The step of a search that turns its traces into bottlenecks. */
    private String search() {
        Request slow = Request.get("/owners");
        SlowAndFastTraces traces = new SlowAndFastTraces(
                20,
                Map.of(
                        slow,
                        IntStream.range(0, 8)
                                .mapToObj(i -> observation(slow, costly, 100 + i))
                                .toList()),
                IntStream.range(0, 40)
                        .mapToObj(i -> observation(Request.get("/" + i), usual.get(0), 1 + i % 3))
                        .toList(),
                0,
                List.of());
        Bottleneck first = new Bottlenecks(traces, Fitness.TIME, code).rank(1).get(0);
        Bottleneck.Site site = first.site();
        Location line = site.origin().equals("application")
                ? new Location(first.method(), site.file(), site.line())
                : site.applicationLine();
        return first.method() + " from " + line.method() + ":" + line.line();
    }

    private Observation observation(Request request, Stack stack, int millis) {
        return new Observation(
                request,
                new Exchange(Exchange.Outcome.ANSWERED, 200, millis * MILLI, "", 1),
                new RequestTrace(
                        millis,
                        0,
                        new RequestCounts(List.of(), code),
                        Map.of(Event.WALL, Map.of(stack, (double) millis)),
                        millis));
    }

    /** Reads the claims and origins that the page's script goes by, for the frames of the costly stack. */
    private String page(Path recording) throws IOException {
        Path page = folder.resolve("page.html");
        assertThat(Terminal.sonde("report", recording, "--out", page).exit()).isZero();
        JsonNode documents =
                JSON.readTree(StringUtils.substringBetween(Files.readString(page), "id=\"documents\">", "</script>"));
        byte[] packed = Base64.getDecoder().decode(documents.findValue("stacks").asText());
        CodedInputStream in = CodedInputStream.newInstance(new GZIPInputStream(new ByteArrayInputStream(packed)));
        JsonNode head = JSON.readTree(new String(in.readByteArray(), UTF_8));
        List<JsonNode> methods = new ArrayList<>();
        for (int place = 0; place < head.path("frames").asInt(); place++) {
            methods.add(head.path("methods").get(in.readUInt32()));
        }
        Map<String, JsonNode> places = new LinkedHashMap<>();
        for (JsonNode method : methods) {
            places.put(method.path("name").asText() + ":" + in.readUInt32(), method);
        }
        List<String> stack = costly.frames().stream()
                .map(frame -> frame.method().qualifiedName() + ":" + frame.line())
                .toList();
        JsonNode blamed = stack.stream()
                .map(places::get)
                .reduce((inner, outer) ->
                        outer.path("claim").asInt() > inner.path("claim").asInt() ? outer : inner)
                .orElseThrow();
        String line = stack.stream()
                .filter(place -> places.get(place).path("origin").asText().equals("application"))
                .findFirst()
                .orElse("none");
        return blamed.path("name").asText() + " from " + line;
    }

    /** In release 2 the costly stack has doubled. Both run a statement, whose calling line is all that an upload says of origins. */
    private Collector collector() throws IOException {
        StoreOptions options = StoreOptions.of(folder.resolve("fleet"));
        Stack statement = new Stack(List.of(
                new Frame(Method.ofNative("select 1"), 0, 0, FrameType.NATIVE),
                usual.get(0).frames().get(0)));
        try (Store store = new Store(options, warning -> {})) {
            for (int instance = 0; instance < 12; instance++) {
                FleetWire.Upload.Builder upload = FleetWire.Upload.newBuilder()
                        .setFormat(Protocol.FLEET_FORMAT)
                        .setApp("pets")
                        .setRelease(instance < 6 ? "1" : "2")
                        .setInstance(instance)
                        .setStartEpochMillis(System.currentTimeMillis())
                        .setDurationMillis(60_000)
                        .setAgeMillis(3_600_000)
                        .setInclusion(1);
                FleetWire.Group.Builder group = FleetWire.Group.newBuilder()
                        .setUseCase(USE_CASE)
                        .addLatencyNanos(MILLI)
                        .addExecutions(1000);
                usual.forEach(stack -> group.addStacks(stored(upload, stack, about(500))));
                group.addStacks(stored(upload, statement, 10).setKind(FleetWire.Stack.Kind.SQL));
                group.addStacks(stored(upload, costly, about(instance < 6 ? 500 : 1000)));
                store.append(upload.addGroups(group).build());
            }
            store.flush();
        }
        return new Collector(options, Access.local(0), new FleetPage(), verdict -> {}, warning -> {});
    }

    private static FleetWire.Stack.Builder stored(FleetWire.Upload.Builder upload, Stack stack, long samples) {
        int node = 0;
        for (int i = stack.frames().size() - 1; i >= 0; i--) {
            Method method = stack.frames().get(i).method();
            node = upload.addFrameParents(node)
                    .addFrameMethods(upload.getMethodsCount())
                    .addFrameLines(stack.frames().get(i).line())
                    .addMethods(FleetWire.Method.newBuilder()
                            .setId(new CodeHash("").ofMethod(method.owner(), method.name(), method.signature()))
                            .setOwner(method.owner())
                            .setName(method.name())
                            .setSignature(method.signature()))
                    .getFrameParentsCount();
        }
        return FleetWire.Stack.newBuilder().setNode(node).setCount(samples).setAmount(samples * MILLI);
    }
}
