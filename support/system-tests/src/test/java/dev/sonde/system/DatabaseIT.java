package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.examples.Loopback;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.HarRecorder;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Postgres;
import dev.sonde.system.harness.Shop;
import dev.sonde.system.harness.Sonde;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shop on PostgreSQL with Hibernate, reached through a control port, started by Sonde, and started by Maven. */
class DatabaseIT {
    private static final String LISTING = "com.example.shop.SupplierController.list";
    private static final String SMALL = "/regions/7/suppliers";

    @TempDir
    static Path folder;

    private static Postgres database;
    private static Child shop;
    private static int port;
    private static String control;
    private static Path token;

    @BeforeAll
    static void start() throws Exception {
        database = new Postgres();
        port = Loopback.freePort();
        int controlPort = Loopback.freePort();
        control = Loopback.HOST + ":" + controlPort;
        token = Files.writeString(folder.resolve("token"), "a-token-of-enough-characters\n");
        List<String> command = shop(port, "always");
        command.add(1, "-javaagent:" + Build.AGENT_JAR + "=port=" + controlPort + ",tokenFile=" + token);
        shop = Child.serve(command, port);
    }

    @AfterAll
    static void stop() throws Exception {
        if (shop != null) {
            shop.close();
        }
        if (database != null) {
            database.close();
        }
    }

    private static List<String> settings(String fill) {
        return List.of(
                "--spring.profiles.active=postgres",
                "--spring.datasource.url=" + database.jdbcUrl(),
                "--spring.sql.init.mode=" + fill);
    }

    private static List<String> shop(int port, String fill) {
        List<String> command = Shop.command(Jdks.java(), port);
        command.addAll(settings(fill));
        return command;
    }

    private static SearchRun search(int port) throws Exception {
        List<String> targets = IntStream.rangeClosed(1, 12)
                .mapToObj(region -> "/regions/" + region + "/suppliers")
                .toList();
        return new SearchRun(folder, port)
                .among(targets)
                .with("--login", Shop.FILES.login())
                .with("--include", "com.example")
                .with("--time", "10s");
    }

    private static List<String> connected(String... words) {
        List<String> all = new ArrayList<>(List.of(words));
        all.addAll(List.of("--connect", control, "--connect-token-file", token.toString()));
        return all;
    }

    private static int lineOf(String code) throws Exception {
        List<String> lines = Files.readAllLines(
                Build.ROOT.resolve("support/shop/src/main/java/com/example/shop/SupplierController.java"));
        return 1
                + IntStream.range(0, lines.size())
                        .filter(i -> lines.get(i).contains(code))
                        .findFirst()
                        .orElseThrow();
    }

    @Test
    void namesTheQueryInALoopHoweverTheShopWasStarted() throws Exception {
        int own = Loopback.freePort();
        SearchResult direct = search(own).launch(shop(own, "never"));
        SearchResult remote =
                SearchResult.of(Sonde.run(connected(search(port).arguments().toArray(String[]::new)))
                        .expectExit(0));
        SearchResult built = search(own)
                .launch(List.of(
                        "mvn",
                        "-B",
                        "-f",
                        Build.ROOT.resolve("support/shop/pom.xml").toString(),
                        "-Dmaven.main.skip",
                        "-Dmaven.resources.skip",
                        "spring-boot:run",
                        "-Dspring-boot.run.arguments=--server.port=" + own + " "
                                + String.join(" ", settings("never"))));

        for (SearchResult result : List.of(direct, remote, built)) {
            assertThat(result.methods()).first().isEqualTo(LISTING);
            assertThat(result.text("/outbound/0/text"))
                    .contains("from delivery")
                    .endsWith("supplier_id=?");
            assertThat(result.at("/outbound/0/fastCalls").asInt()).isEqualTo(3);
            assertThat(result.at("/outbound/0/slowCalls").asInt()).isEqualTo(212);
            assertThat(result.text("/outbound/0/file")).isEqualTo("SupplierController.java");
            assertThat(result.at("/outbound/0/line").asInt()).isEqualTo(lineOf("deliveries.size()"));
        }
    }

    @Test
    void diffNamesTheStatementThatLostItsIndex() throws Exception {
        HarRecorder browser = Shop.logIn(port);
        List<String> diff = new ArrayList<>(List.of("diff", "--json", "--before", record(browser), "--after"));
        database.execute("DROP INDEX delivery_supplier");
        try {
            diff.add(record(browser));
        } finally {
            database.execute("CREATE INDEX delivery_supplier ON delivery(supplier_id)");
        }

        Outcome outcome = Sonde.inProcess(diff).expectExit(1);
        JsonNode first = outcome.json().at("/regressions/0");
        assertThat(first.at("/timing/what").asText()).as(outcome.stdout()).contains("from delivery");
        assertThat(first.at("/timing/callsAfter").asDouble()).isCloseTo(3, org.assertj.core.api.Assertions.within(0.1));
        assertThat(first.path("line").asInt()).isEqualTo(lineOf("deliveries.size()"));
        JsonNode time = Sonde.inProcess("top", "--json", diff.get(diff.size() - 1))
                .expectExit(0)
                .json()
                .at("/time/0");
        assertThat(time.at("/millis/database").asDouble())
                .as(time.toString())
                .isGreaterThan(0.3 * time.path("meanMillis").asDouble());
    }

    private static String record(HarRecorder browser) throws Exception {
        String file = Files.createTempFile(folder, "run", ".sonde").toString();
        try (Child sonde = Sonde.start(connected(
                "record", "--out", file, "--metrics", "none", "--include", "com.example", "--interval", "5ms"))) {
            sonde.awaitStderr(Pattern.compile("Recording the JVM at"));
            for (int i = 0; i < 200; i++) {
                browser.open(SMALL);
            }
            sonde.interrupt();
            sonde.finish().expectExit(0);
        }
        return file;
    }

    @Test
    void aBaselinePassesTheSameWorkAndFailsMoreQueries() throws Exception {
        String baseline = folder.resolve("baseline.json").toString();

        assertThat(replay(SMALL, "--save-baseline", baseline, "--include", "com.example")
                        .expectExit(0)
                        .json()
                        .at("/work/queries")
                        .asInt())
                .as("four queries, Spring's commit and the driver's")
                .isEqualTo(6);
        replay("/regions/8/suppliers", "--baseline", baseline).expectExit(0);
        assertThat(replay("/regions/1/suppliers", "--baseline", baseline)
                        .expectExit(1)
                        .json()
                        .at("/problems/0")
                        .asText())
                .isEqualTo("215 queries are over the budget of 6.");
    }

    private static Outcome replay(String target, String... more) throws Exception {
        Path input = Files.writeString(folder.resolve("input.http"), "GET " + target);
        List<String> command = connected(
                "replay",
                input.toString(),
                "--json",
                "--url",
                Loopback.origin(port).toString(),
                "--login",
                Shop.FILES.login().toString());
        command.addAll(List.of(more));
        return Sonde.run(command);
    }
}
