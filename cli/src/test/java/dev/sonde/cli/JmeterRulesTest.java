package dev.sonde.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Ids come from answers, and no write goes out without one. Every POST creates a record, from 501 on. */
@Timeout(60)
class JmeterRulesTest {
    @TempDir
    Path folder;

    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final AtomicInteger ids = new AtomicInteger(500);
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().toString();
        seen.add(exchange.getRequestMethod() + " " + path);
        int id = exchange.getRequestMethod().equals("POST") ? ids.incrementAndGet() : 2;
        String body = path.equals("/page")
                ? "<a class=new data-id=" + id + ">" + id + "</a>"
                : "{\"customer\":{\"id\":1},\"id\":" + id + ",\"items\":[{\"order\":" + id + "}]}";
        exchange.getResponseHeaders().add("Location", path + "/" + id);
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write(body.getBytes(UTF_8));
        exchange.close();
    }

    /** Properties come as name, value, name, value. */
    private static String element(String kind, String prefix, String... properties) {
        StringBuilder xml = new StringBuilder("<" + kind + ">");
        for (int i = 0; i < properties.length; i += 2) {
            xml.append("<stringProp name='" + prefix + properties[i] + "'><![CDATA[" + properties[i + 1]
                    + "]]></stringProp>");
        }
        return xml + "</" + kind + ">";
    }

    private static String sampler(String method, String path, String... below) {
        return element("HTTPSamplerProxy", "HTTPSampler.", "method", method, "path", path) + "<hashTree>"
                + String.join("", below) + "</hashTree>";
    }

    private static String json(String names, String paths) {
        return element("JSONPostProcessor", "JSONPostProcessor.", "referenceNames", names, "jsonPathExprs", paths);
    }

    private static String regex(String headers, String regex) {
        return element(
                "RegexExtractor",
                "RegexExtractor.",
                "refname",
                "id",
                "useHeaders",
                headers,
                "regex",
                regex,
                "template",
                "$1$");
    }

    private Path plan(String... elements) throws IOException {
        return file("<?xml version='1.0'?><jmeterTestPlan><hashTree>" + String.join("", elements)
                + "</hashTree></jmeterTestPlan>");
    }

    private Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "requests", ""), text);
    }

    private String url() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    private Terminal replay(Path file, Object... flags) {
        Stream<Object> start = Stream.of("replay", file, "--url", url(), "--allow-writes");
        Terminal run = Terminal.sonde(Stream.concat(start, Stream.of(flags)).toArray());
        assertThat(run.exit()).as("%s", run).isZero();
        return run;
    }

    static Stream<String> extractors() {
        return Stream.of(
                json("id", "$.id"),
                json("id", "$..id"),
                json("customer; id", "$.customer.id; $.items[*].order"),
                json("id", "$.items[-1]['order']"),
                element("JMESPathExtractor", "JMESExtractor.", "referenceName", "id", "jmesPathExpr", "items[].order"),
                regex("false", "\"order\":(\\d+)"),
                regex("true", "Location: .*/(.+?)\\n"),
                element(
                        "BoundaryExtractor",
                        "BoundaryExtractor.",
                        "refname",
                        "id",
                        "lboundary",
                        "[{\"order\":",
                        "rboundary",
                        "}"),
                element(
                        "BoundaryExtractor",
                        "BoundaryExtractor.",
                        "refname",
                        "id",
                        "lboundary",
                        "Location: /orders/",
                        "useHeaders",
                        "true"));
    }

    @ParameterizedTest
    @MethodSource("extractors")
    void aDeleteHitsTheRecordThatThePlanCreated(String extractor) throws IOException {
        replay(plan(sampler("POST", "/orders", extractor), sampler("DELETE", "/orders/${id}")), "--repeat", 2);
        assertThat(seen).containsExactly("POST /orders", "DELETE /orders/501", "POST /orders", "DELETE /orders/502");
    }

    @Test
    void aCssExtractorReadsThePage() throws IOException {
        String css =
                element("HtmlExtractor", "HtmlExtractor.", "refname", "id", "expr", "a.new", "attribute", "data-id");
        replay(plan(sampler("POST", "/page", css), sampler("DELETE", "/orders/${id}")));
        assertThat(seen).containsExactly("POST /page", "DELETE /orders/501");
    }

    @Test
    void aNameThatIsUsedForTwoKindsOfIdGivesTwoRules() throws IOException {
        Path plan = plan(
                sampler("POST", "/orders", json("id", "$.id")),
                sampler("DELETE", "/orders/${id}"),
                sampler("POST", "/users", json("id", "$.id")),
                sampler("DELETE", "/users/${id}"));
        replay(plan, "--exclude", "POST /users");
        assertThat(seen).containsExactly("POST /orders", "DELETE /orders/501");
    }

    @Test
    void anExtractorForManySamplersReadsTheOneThatHandsTheValueOut() throws IOException {
        replay(plan(
                json("id", "$.id"),
                sampler("POST", "/orders"),
                sampler("GET", "/orders/${id}"),
                sampler("DELETE", "/orders/${id}")));
        assertThat(seen).containsExactly("POST /orders", "GET /orders/501", "DELETE /orders/501");
    }

    @Test
    void aPlanWorksAsASetup() throws IOException {
        Path setup = plan(sampler("POST", "/orders", json("id", "$.id")), sampler("PUT", "/orders/${id}"));
        replay(file("/a"), "--setup", setup);
        assertThat(seen).containsExactly("POST /orders", "PUT /orders/501", "GET /a");
    }

    @Test
    void whatNoRuleCanFindIsListedAndNeverWritten() throws IOException {
        Terminal run = replay(plan(
                element("CounterConfig", "CounterConfig.", "name", "id", "start", "3"),
                sampler("POST", "/orders", json("id", "$.items[?(@.new)].order")),
                sampler("DELETE", "/orders/${id}"),
                sampler("GET", "/orders/${id}", json("customer", "$.customer.id")),
                sampler("DELETE", "/customers/${customer}")));
        assertThat(seen).containsExactly("POST /orders", "GET /orders/1");
        assertThat(run.err()).contains("its JSON path has more than", "no value for id,", "no value for customer,");
    }

    @Test
    void aRuleThatFindsNothingHoldsBackTheWriteAndFailsAGate() throws IOException {
        Path list = file("GET /new\nDELETE /orders/${ORDER}\nGET /orders/${ORDER}/delete\nGET /after");
        Terminal run = Terminal.sonde(
                "replay", list, "--url", url(), "--allow-writes", "--extract", "ORDER=json:$.gone", "--budget", "1m");
        assertThat(seen).containsOnly("GET /new", "GET /after");
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out() + run.err()).contains("was not sent: no answer held ORDER");
    }

    @Test
    void theRecordedIdOfACreatedThingIsNotDeletedInItsPlace() throws IOException {
        Path har = file(("{'log':{'entries':[{'request':{'method':'POST','url':'URL/orders'},"
                        + "'response':{'status':201,'headers':[{'name':'Location','value':'/orders/7'}]}},"
                        + "{'request':{'method':'DELETE','url':'URL/orders/7'}},"
                        + "{'request':{'method':'GET','url':'URL/a'}}]}}")
                .replace('\'', '"')
                .replace("URL", url()));
        replay(har, "--exclude", "POST /orders");
        assertThat(seen).containsExactly("GET /a");
    }
}
