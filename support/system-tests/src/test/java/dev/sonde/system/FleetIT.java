package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.examples.Loopback;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.RunningCollector;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.Tab;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import subjects.fleet.Confidential;
import subjects.fleet.Paper;

/** Real JVMs with the packaged agent, reporting to a real collector or to a socket that keeps their bytes. */
class FleetIT {
    private static final String PAYROLL = Confidential.class.getName() + ".payroll";

    @TempDir
    static Path folder;

    private static RunningCollector collector;

    @BeforeAll
    static void serve() throws Exception {
        collector = RunningCollector.start(folder.resolve("data"));
    }

    @AfterAll
    static void stop() throws Exception {
        try (Child child = collector.child()) {
            child.interrupt();
            assertThat(child.finish().expectExit(0).stderr()).doesNotContain("warning");
            assertThat(folder.resolve("data/logs")).isEmptyDirectory();
        }
    }

    private static Child start(int jdk, String options, Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Jdks.java(jdk).toString(),
                "-Xverify:all",
                "-XX:TieredStopAtLevel=1",
                "-javaagent:" + Build.AGENT_JAR + "=" + options,
                "-cp",
                Checkout.home(main) + File.pathSeparator + Checkout.home(dev.sonde.api.Sonde.class),
                main.getName()));
        command.addAll(List.of(arguments));
        return Child.start(command);
    }

    private static void tell(Child host, String... lines) throws Exception {
        for (String line : lines) {
            host.type(line + "\n");
            if (!line.equals("exit")) {
                host.awaitStderr(Pattern.compile("done " + line + "\n"));
            }
        }
    }

    /** Keeps the unzipped body of each upload, after refusing as many as it is told to. */
    private static final class FakeCollector implements AutoCloseable {
        final List<byte[]> bodies = new CopyOnWriteArrayList<>();
        final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        final AtomicInteger refusals = new AtomicInteger();
        final List<Long> arrivals = new CopyOnWriteArrayList<>();
        volatile byte[] answer = {};

        FakeCollector() throws IOException {
            server.createContext("/", exchange -> {
                try (exchange) {
                    arrivals.add(System.nanoTime());
                    byte[] body = new GZIPInputStream(exchange.getRequestBody()).readAllBytes();
                    boolean refuse = refusals.getAndDecrement() > 0;
                    if (!refuse) {
                        bodies.add(body);
                    }
                    exchange.getResponseHeaders().add("Retry-After", "2");
                    exchange.sendResponseHeaders(refuse ? 503 : 200, answer.length == 0 ? -1 : answer.length);
                    if (answer.length > 0) {
                        exchange.getResponseBody().write(answer);
                    }
                }
            });
            server.start();
        }

        String options() {
            return "server=" + Loopback.origin(server.getAddress().getPort())
                    + ",app=a,release=1,slice=100%,interval=2ms,useCase=" + PAYROLL;
        }

        String text() {
            return bodies.stream()
                    .map(body -> new String(body, StandardCharsets.ISO_8859_1))
                    .collect(Collectors.joining());
        }

        List<FleetWire.Upload> uploads() throws IOException {
            List<FleetWire.Upload> uploads = new ArrayList<>();
            for (byte[] body : bodies) {
                uploads.add(FleetWire.Upload.parseFrom(body));
            }
            return uploads;
        }

        @Override
        public void close() {
            server.stop(0);
        }
    }

    /** Seeds whose slices hold two of the three classes, each pair equally often. */
    private static List<Long> seeds(int forEachPair) {
        CodeHash hash = new CodeHash("");
        List<Class<?>> classes = List.of(Paper.A.class, Paper.B.class, Paper.C.class);
        return classes.stream()
                .flatMap(missing -> LongStream.iterate(0, seed -> seed + 1)
                        .filter(seed -> {
                            // As the agent draws its lots.
                            double[] lots = new SplittableRandom(seed)
                                    .doubles(CodeHash.BUCKETS)
                                    .toArray();
                            return classes.stream()
                                    .allMatch(type ->
                                            (lots[hash.bucketOfClass(type.getName())] < 0.5) == (type != missing));
                        })
                        .limit(forEachPair)
                        .boxed())
                .toList();
    }

    @Test
    void thePapersExampleIsRebuiltFromJvmsThatEachMissAStep() throws Exception {
        Path copies = folder.resolve("copies");
        for (long seed : seeds(3)) {
            try (Child jvm = start(
                    17,
                    "server=" + collector.url() + ",app=paper,release=1,slice=0.5,budget=1,seed=" + seed + ",copyTo="
                            + copies + ",useCase=" + Paper.class.getName() + ".run",
                    Paper.class,
                    Long.toString(seed),
                    "1000")) {
                assertThat(jvm.finish().expectExit(0).stderr()).isEmpty();
            }
        }
        try (Stream<Path> uploads = Files.list(copies)) {
            assertThat(uploads).hasSizeGreaterThanOrEqualTo(9).allSatisfy(file -> {
                FleetWire.Upload upload = FleetWire.Upload.parseFrom(
                        new GZIPInputStream(new ByteArrayInputStream(Files.readAllBytes(file))));
                assertThat(upload.getGroupsList().stream()
                                .flatMap(group -> group.getStepsList().stream())
                                .filter(step -> upload.getMethods(step.getMethod())
                                        .getName()
                                        .equals("step")))
                        .hasSizeLessThan(3);
            });
        }

        JsonNode usage = collector
                .fleet("paths", "--app", "paper", "--json")
                .expectExit(0)
                .json();

        Map.of("$A.step", 0.5, "$B.step", 0.5, "$C.step", 0.5 * Paper.C_AFTER_B)
                .forEach((step, truth) -> assertThat(usage.path("steps").valueStream())
                        .filteredOn(one -> one.path("method").asText().endsWith(step))
                        .singleElement()
                        .satisfies(one -> {
                            assertThat(truth)
                                    .isBetween(
                                            one.path("low").asDouble(),
                                            one.path("high").asDouble());
                            assertThat(one.path("high").asDouble()
                                            - one.path("low").asDouble())
                                    .isLessThan(0.1);
                        }));
        assertThat(usage.path("paths")
                        .valueStream()
                        .map(way -> way.path("steps").toString().replaceAll("\"[\\w.]+\\$(\\w)\\.step\"", "$1")))
                .containsExactlyInAnyOrder("[A]", "[B,C]", "[B]");
        assertThat(collector.fleet("coverage", "--app", "paper").expectExit(0).stdout())
                .contains("9 instances have covered 99.");
        pagesShowIt();
    }

    private static void pagesShowIt() throws Exception {
        try (Tab tab = new Tab()) {
            Map.of(
                            "releases",
                            "paper",
                            "use-cases",
                            "Paper.run is the most common",
                            "profile",
                            "samples",
                            "paths",
                            "Paper\\$B.step → Paper\\$C.step",
                            "coverage",
                            "have covered 99",
                            "regressions",
                            "no release before 1")
                    .forEach((view, text) -> {
                        tab.open(collector.url() + "/?app=paper&view=" + view);
                        assertThat(tab.await("main", text)).doesNotContain("cannot be shown");
                    });
            tab.open(collector.url() + "/?app=paper&view=detail");
            tab.assertQuiet();
            tab.one("[name=cohort]").sendKeys("<b>beta</b>");
            tab.one("[name=slice]").sendKeys("12.5");
            tab.one("#set").click();

            assertThat(tab.await("#rules", "12.5%")).contains("<b>beta</b>");
        }
        assertThat(collector.get("/api/detail?app=paper").at("/rules/0/slice").asDouble())
                .isEqualTo(0.125);
    }

    @Test
    @Quick
    void withAKeyNoNameCrossesTheWire() throws Exception {
        Path key = Files.writeString(folder.resolve("key"), "\uFEFFa key of some length\r\n");
        Map<String, String> seen = new HashMap<>();
        for (String option : List.of("", ",keyFile=" + key)) {
            try (FakeCollector fake = new FakeCollector();
                    Child host = start(
                            Jdks.unlessQuick(option.isEmpty() ? 17 : 25),
                            fake.options() + option,
                            Confidential.class)) {
                tell(host, "work", "request", "exit");
                host.finish().expectExit(0);
                seen.put(option, fake.text());
                if (!option.isEmpty()) {
                    assertThat(fake.uploads().stream().flatMap(upload -> upload.getMethodsList().stream()))
                            .isNotEmpty()
                            .allMatch(method -> method.getSerializedSize() <= 11);
                    namesComeFromTheCodeTable(fake.bodies, key);
                }
            }
        }

        String[] names = {"Confidential", "Salaries", "recompute", "payroll", "subjects", "java.lang"};
        assertThat(seen.get("")).contains(names);
        assertThat(seen.get(",keyFile=" + key)).doesNotContain(names);
        assertThat(seen.values())
                .allSatisfy(
                        text -> assertThat(text).contains("GET /people/{id}").doesNotContain("lovelace"));
    }

    private static void namesComeFromTheCodeTable(List<byte[]> bodies, Path key) throws Exception {
        for (byte[] body : bodies) {
            HttpClient.newHttpClient()
                    .send(
                            HttpRequest.newBuilder(URI.create(collector.url() + "/ingest"))
                                    .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                                    .build(),
                            HttpResponse.BodyHandlers.discarding());
        }
        assertThat(collector.get("/api/top?app=a").toString())
                .contains("Run sonde symbols")
                .doesNotContain("Salaries");

        Sonde.inProcess(
                        "symbols",
                        "--server",
                        collector.url(),
                        "--app",
                        "a",
                        "--release",
                        "1",
                        "--key-file",
                        key.toString(),
                        Checkout.home(Confidential.class)
                                .resolve("subjects/fleet")
                                .toString())
                .expectExit(0);

        JsonNode top = collector
                .fleet("top", "--app", "a", "--use-case", PAYROLL, "--json")
                .expectExit(0)
                .json();
        assertThat(Stream.of("method", "file", "calls")
                        .map(field -> top.at("/methods/0/" + field).asText()))
                .containsExactly(Confidential.class.getName() + "$Salaries.recompute", "Confidential.java", "1");
        String shown = Sonde.inProcess(
                        "fleet",
                        "inspect",
                        Files.write(
                                        folder.resolve("one.upload"),
                                        bodies.stream()
                                                .max(Comparator.comparingInt(body -> body.length))
                                                .orElseThrow())
                                .toString())
                .expectExit(0)
                .stdout();
        String format = Files.readString(Build.ROOT.resolve("wire/src/main/protobuf/fleet.proto"))
                .replaceFirst("(?s)message Level.*", "");
        assertThat(shown)
                .contains(Pattern.compile("([a-z_]+) = \\d+;")
                        .matcher(format)
                        .results()
                        .map(field -> field.group(1))
                        .toList());
    }

    @Test
    void withoutConsentThereIsNotEvenAConnection() throws Exception {
        try (ServerSocket socket = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
                Child host = start(
                        17,
                        "server=" + Loopback.origin(socket.getLocalPort())
                                + ",app=a,release=1,period=1s,consent=required,useCase=" + PAYROLL,
                        Confidential.class)) {
            tell(host, "work 1", "work 2", "work 3", "request", "exit");
            host.finish().expectExit(0);

            socket.setSoTimeout(100);
            assertThatThrownBy(socket::accept).isInstanceOf(java.net.SocketTimeoutException.class);
        }
    }

    @Test
    @Quick
    void oneExecutionCanConsentAndNameItsCohort() throws Exception {
        try (FakeCollector fake = new FakeCollector();
                Child host = start(Jdks.unlessQuick(17), fake.options() + ",consent=required", Confidential.class)) {
            tell(host, "work 1", "consenting", "work 2", "request", "exit");
            host.finish().expectExit(0);

            List<FleetWire.Group> groups = fake.uploads().stream()
                    .flatMap(upload -> upload.getGroupsList().stream())
                    .toList();
            assertThat(groups)
                    .allMatch(group -> group.getUseCase().equals(PAYROLL)
                            && group.getCohort().equals("testers"));
            assertThat(groups.stream().flatMap(group -> group.getExecutionsList().stream()))
                    .containsExactly(1L);
        }
    }

    @Test
    void whatWasNotSentBeforeAWithdrawalNeverIs() throws Exception {
        try (FakeCollector fake = new FakeCollector()) {
            fake.refusals.set(Integer.MAX_VALUE);
            try (Child host = start(17, fake.options(), Confidential.class)) {
                tell(host, "work 1", "withdraw", "work 2");
                fake.refusals.set(0);
                tell(host, "give", "work 3", "request", "exit");
                host.finish().expectExit(0);
            }

            assertThat(fake.uploads().stream()
                            .flatMap(upload -> upload.getGroupsList().stream())
                            .filter(group -> group.getUseCase().equals(PAYROLL))
                            .flatMap(group -> group.getExecutionsList().stream()))
                    .containsExactly(1L);
        }
    }

    @Test
    void aRefusedUploadWaitsAsToldAndSigtermFlushes() throws Exception {
        try (FakeCollector fake = new FakeCollector()) {
            fake.refusals.set(1);
            try (Child host = start(25, fake.options(), Confidential.class)) {
                int executions = 0;
                while (fake.bodies.isEmpty() && executions < 100) {
                    tell(host, "work " + ++executions);
                }
                ProcessHandle.of(host.pid()).orElseThrow().destroy();

                assertThat(host.finish().expectExit(143).stderr().lines().filter(line -> line.startsWith("sonde")))
                        .singleElement()
                        .asString()
                        .contains("answers 503");
                assertThat(fake.arrivals.get(1) - fake.arrivals.get(0)).isGreaterThan(2_000_000_000L);
                assertThat(fake.uploads().stream()
                                .flatMap(upload -> upload.getGroupsList().stream())
                                .filter(group -> group.getUseCase().equals(PAYROLL))
                                .flatMap(group -> group.getExecutionsList().stream())
                                .mapToLong(Long::longValue)
                                .sum())
                        .isEqualTo(executions);
            }
        }
    }

    @Test
    void aStartingInstanceTakesTheSliceThatOthersAffordAlsoInTheClassesThatItHasLoaded() throws Exception {
        try (FakeCollector fake = new FakeCollector()) {
            fake.answer = FleetWire.Answer.newBuilder().setAffordable(1).build().toByteArray();
            try (Child host = start(17, fake.options().replace("slice=100%", "seed=1,period=1s"), Confidential.class)) {
                // The first such upload may come while the classes are being changed.
                for (int i = 0;
                        i < 600
                                && fake.uploads().stream()
                                                .filter(one -> one.getInclusion() == 1)
                                                .count()
                                        < 3;
                        i++) {
                    Thread.sleep(100);
                }
                tell(host, "work", "exit");
                host.finish().expectExit(0);
            }
            BitSet first = BitSet.valueOf(fake.uploads().get(0).getSlice().toByteArray());

            assertThat(first.get(new CodeHash("").bucketOfClass(Confidential.class.getName())))
                    .isFalse();
            assertThat(fake.uploads().stream()
                            .flatMap(upload -> upload.getGroupsList().stream()
                                    .flatMap(group -> group.getStepsList().stream())
                                    .map(step ->
                                            upload.getMethods(step.getMethod()).getName())))
                    .contains("recompute", "payroll");
        }
    }

    @Test
    void aRunningInstanceFollowsTheLevelOfDetail() throws Exception {
        try (Child host = start(
                17,
                "server=" + collector.url()
                        + ",app=live,release=1,cohort=testers,slice=0.0001,seed=1,period=1s,useCase=" + PAYROLL,
                Confidential.class)) {
            tell(host, "work");
            collector
                    .fleet("detail", "--app", "live", "--cohort", "testers", "--full")
                    .expectExit(0);
            String counted = "";
            for (int i = 0; i < 100 && counted.isEmpty(); i++) {
                tell(host, "work " + i, "more " + i, "again " + i, "last " + i);
                counted = collector
                        .get("/api/top?app=live&sort=calls")
                        .at("/methods/0/calls")
                        .asText();
            }

            assertThat(counted).isNotEmpty();
            assertThat(collector.get("/api/coverage?app=live").path("covered").asDouble())
                    .isEqualTo(1);
        }
    }

    @Test
    @Tag("alone")
    void theDemoRanksTheCommonUseCaseFirst() throws Exception {
        JsonNode diff = Sonde.run("demo", "fleet", "--json").expectExit(0).json();

        List<String> causes = new ArrayList<>();
        for (JsonNode one : diff.required("regressions")) {
            String useCase = one.path("useCase").asText();
            if (one.path("place").asText().equals("latency")) {
                // Both use cases did become slower, so this is true of either. It must come after its cause.
                assertThat(causes).as(diff.toString()).anyMatch(cause -> cause.startsWith(useCase + " "));
            } else {
                causes.add(useCase + " " + one.path("method").asText() + " " + one.path("line"));
            }
        }
        assertThat(causes)
                .as(diff.toString())
                .containsExactly(
                        "bookshop.Bookshop.browse bookshop.Catalogue.rank 54",
                        "bookshop.Bookshop.checkout bookshop.Invoice.total 68");
        assertThat(diff.required("improvements")).isEmpty();
    }
}
