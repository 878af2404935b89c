package dev.sonde.fleet.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sonde.common.InputException;
import dev.sonde.fleet.Made;
import dev.sonde.fleet.query.FleetUseCase;
import dev.sonde.fleet.query.Top;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.wire.FleetWire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CollectorTest {
    private static final String INGEST = "ingest-0123456789";
    private static final String READ = "read-0123456789ab";
    private static final String FOLDED = "com/shop/Main.main;com/shop/Cart.total 30\ncom/shop/Main.main 10\n";

    @TempDir
    Path folder;

    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final CountDownLatch noticed = new CountDownLatch(1);
    private HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private Collector collector;

    private void start(Access access) throws IOException {
        collector = new Collector(
                StoreOptions.of(folder.resolve("data")),
                access,
                (question, fleet, overview, levels) -> new byte[0],
                notice -> noticed.countDown(),
                warnings::add);
    }

    @AfterEach
    void stop() throws IOException {
        if (collector != null) {
            collector.close();
        }
    }

    private HttpResponse<String> send(String verb, String target, byte[] body, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(collector.url() + target))
                .method(verb, HttpRequest.BodyPublishers.ofByteArray(body));
        return http.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private HttpResponse<String> get(String target, String... headers) throws Exception {
        return send("GET", target, new byte[0], headers);
    }

    private HttpResponse<String> ingest(FleetWire.Upload upload, String... headers) throws Exception {
        return send("POST", "/ingest", gzip(upload.toByteArray()), headers);
    }

    private HttpResponse<String> push(String name, String more, byte[] body, String... headers) throws Exception {
        return send(
                "POST",
                "/ingest?from=1750000000&until=1750000010&name=" + URLEncoder.encode(name, UTF_8) + more,
                body,
                headers);
    }

    private Top top(String... pairs) {
        return new CollectorClient(collector.url().toString(), "", warnings::add)
                .get(
                        "/api/top",
                        IntStream.range(0, pairs.length / 2)
                                .mapToObj(i -> Map.entry(pairs[2 * i], pairs[2 * i + 1]))
                                .toList(),
                        Top.class);
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    @Test
    void eachTokenOpensOnlyItsOwnRoutes() throws Exception {
        start(new Access(Access.LOOPBACK, 0, INGEST, READ, null, ""));
        String basic = "Basic " + Base64.getEncoder().encodeToString(("anyone:" + READ).getBytes(UTF_8));

        assertThat(Stream.of(
                        ingest(Made.plain(1)),
                        ingest(Made.plain(1), "Authorization", "Bearer " + READ),
                        get("/api/releases", "Authorization", "Bearer " + INGEST),
                        get("/metrics"),
                        get("/"),
                        get("/ingest/"),
                        send("POST", "/symbols", new byte[0], "Authorization", "Bearer " + INGEST),
                        send("PUT", "/api/detail?app=shop", new byte[0], "Authorization", "Basic !")))
                .allMatch(answer -> answer.statusCode() == 401);
        assertThat(Stream.of(
                        get("/ready"),
                        ingest(Made.plain(1), "Authorization", "Bearer " + INGEST),
                        get("/api/top?app=shop", "Authorization", basic)))
                .allMatch(answer -> answer.statusCode() == 200);
    }

    @Test
    void anyOtherAddressNeedsTwoTokens() {
        assertThatThrownBy(() -> new Access("0.0.0.0", 0, INGEST, "", null, ""))
                .hasMessageContaining("needs two tokens");
        assertThatThrownBy(() -> new Access("0.0.0.0", 0, READ, READ, null, "")).hasMessageContaining("are the same");
        assertThatThrownBy(() -> new Access(Access.LOOPBACK, 0, "short", "", null, ""))
                .hasMessageContaining("needs 16");
    }

    @Test
    void otherSitesCannotReachItThroughABrowser() throws Exception {
        start(Access.local(0));

        assertThat(ingest(Made.plain(1), "Origin", "https://example.com").statusCode())
                .isEqualTo(403);
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), collector.url().getPort())) {
            socket.getOutputStream()
                    .write("GET /api/releases HTTP/1.1\r\nHost: example.com\r\nConnection: close\r\n\r\n"
                            .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 403");
        }
    }

    @Test
    void tlsIsServedFromAKeystore() throws Exception {
        Path keys = folder.resolve("keys.p12");
        assertThat(new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "keytool")
                                        .toString(),
                                "-genkeypair",
                                "-keyalg",
                                "EC",
                                "-dname",
                                "CN=test",
                                "-ext",
                                "san=ip:127.0.0.1",
                                "-keystore",
                                keys.toString(),
                                "-storepass",
                                "secret")
                        .start()
                        .waitFor())
                .isZero();
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(KeyStore.getInstance(keys.toFile(), "secret".toCharArray()));
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        http = HttpClient.newBuilder().sslContext(tls).build();

        assertThatThrownBy(() -> start(new Access(Access.LOOPBACK, 0, "", "", keys, "wrong")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("password");
        start(new Access(Access.LOOPBACK, 0, "", "", keys, "secret"));

        assertThat(ingest(Made.plain(1)))
                .satisfies(answer -> assertThat(answer.sslSession()).isPresent())
                .extracting(HttpResponse::statusCode)
                .isEqualTo(200);
    }

    @Test
    void whatIsPastALimitOrMalformedIsRefusedAndLeavesNoTrace() throws Exception {
        start(Access.local(0));
        FleetWire.Upload good = Made.plain(1);

        assertThat(send("POST", "/ingest", gzip(new byte[65 << 20])).statusCode())
                .isEqualTo(413);
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), collector.url().getPort())) {
            socket.getOutputStream()
                    .write("POST /ingest HTTP/1.1\r\nHost: localhost\r\nContent-Length: 17000000\r\n\r\nx"
                            .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 413");
        }
        assertThat(Stream.of(
                        send("POST", "/ingest", "nonsense".getBytes(UTF_8)),
                        send("POST", "/ingest", Arrays.copyOf(gzip(good.toByteArray()), 30)),
                        ingest(good.toBuilder().setFormat(2).build()),
                        ingest(good.toBuilder().setRelease("x".repeat(301)).build()),
                        ingest(good.toBuilder().setFrameParents(0, 2).build()),
                        ingest(good.toBuilder().setInclusion(Double.NaN).build()),
                        ingest(good.toBuilder().clearSlice().build()),
                        ingest(good.toBuilder()
                                .setStartEpochMillis(Long.MAX_VALUE)
                                .build()),
                        push("a{" + "k=v,".repeat(70) + "}", "", new byte[0]),
                        push("a", "&format=trie", new byte[0]),
                        push("a", "&format=jfr", new byte[] {0, 1, 2}),
                        push("a", "", "--b\r\n".getBytes(UTF_8), "Content-Type", "multipart/form-data; boundary=b"),
                        push("a", "&sampleRate=fast", new byte[0]),
                        send("PUT", "/api/detail?app=a", "{\"slise\":1}".getBytes(UTF_8)),
                        send("PUT", "/api/detail?app=a", "{\"slice\":2}".getBytes(UTF_8))))
                .allSatisfy(answer ->
                        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(400));
        assertThat(get("/api/releases").body()).contains("\"releases\":[]");
    }

    @Test
    void labelsAndNamesStayData() throws Exception {
        start(Access.local(0));
        String odd = "../'); DROP TABLE u; -- {steps} $1 %s \\ \" \0 \u00a0 ?";
        ingest(new Made(odd, 1)
                .with(upload -> upload.setApp(odd).setCohort(odd))
                .useCase(odd, 5)
                .samples(1, odd + ".run")
                .useCase("other", 1)
                .build());

        Top top = top("app", odd, "release", odd, "cohort", odd, "useCase", odd);

        assertThat(top.useCases())
                .extracting(FleetUseCase::useCase, FleetUseCase::count)
                .containsExactly(tuple(odd, 5L));
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.map(file -> folder.relativize(file).toString()))
                    .allMatch(name -> name.matches("[\\w/=.-]*"));
        }
    }

    @Test
    void aFolderThatCannotBeWrittenAsksForARetry() throws Exception {
        start(Access.local(0));
        ingest(Made.plain(1));
        top("app", "shop");
        Path logs = folder.resolve("data/logs");
        Files.delete(logs);

        HttpResponse<String> refused = ingest(Made.plain(2));

        assertThat(refused.statusCode()).isEqualTo(503);
        assertThat(refused.headers().firstValue("Retry-After")).contains("5");
        assertThat(get("/ready").statusCode()).isEqualTo(503);
        assertThat(top("app", "shop").basis().uploads()).isEqualTo(1);
        Files.createDirectory(logs);
        assertThat(ingest(Made.plain(2)).statusCode()).isEqualTo(200);
        assertThat(top("app", "shop").basis().uploads()).isEqualTo(2);
    }

    @Test
    void twoProfilesWithTheSameLabelsAndTimeBothCountAndARepeatOnce() throws Exception {
        start(Access.local(0));
        for (String profile : List.of(FOLDED, FOLDED.replace("30", "60"), FOLDED)) {
            assertThat(push(
                                    "shop.cpu{version=1.2+b/7 x,k8s.ns=a}",
                                    "&format=folded&sampleRate=50",
                                    profile.getBytes(UTF_8))
                            .statusCode())
                    .isEqualTo(200);
        }

        Top top = top("app", "shop", "release", "1.2+b/7 x");

        assertThat(top.methods().get(0))
                .extracting(Top.Row::method, one -> one.innermost().self())
                .containsExactly("com.shop.Cart.total", 90 * 2e7);
        assertThat(top.totals().samples()).isEqualTo(110);
    }

    @Test
    void anExportedPprofComesBackTheSameInAForm() throws Exception {
        start(Access.local(0));
        push("shop", "", FOLDED.getBytes(UTF_8));
        ByteArrayOutputStream form = new ByteArrayOutputStream();
        form.write("--b\r\nContent-Disposition: form-data; name=\"profile\"; filename=\"p\"\r\n\r\n".getBytes(UTF_8));
        form.write(new CollectorClient(collector.url().toString(), "", warnings::add)
                .bytes("/api/pprof", List.of(Map.entry("app", "shop"))));
        form.write("\r\n--b--\r\n".getBytes(UTF_8));

        assertThat(push("copy", "&format=pprof", form.toByteArray(), "Content-Type", "multipart/form-data; boundary=b")
                        .body())
                .isEmpty();

        assertThat(top("app", "copy").methods())
                .isNotEmpty()
                .isEqualTo(top("app", "shop").methods());
    }

    @Test
    void aLabelWithANewValueEachTimeOverflowsWithAWarning() throws Exception {
        start(Access.local(0));
        for (int i = 0; i < 205; i++) {
            push("shop{cohort=user" + i + "}", "", FOLDED.getBytes(UTF_8));
        }

        Top overflow = top("app", "shop", "cohort", "(other)");

        assertThat(overflow.basis().uploads()).isEqualTo(5);
        assertThat(overflow.warnings()).singleElement().asString().contains("more than 200 cohorts");
        assertThat(top("app", "shop").basis().uploads()).isEqualTo(205);
        assertThat(warnings)
                .filteredOn(warning -> !warning.startsWith("The collector's disk"))
                .singleElement()
                .asString()
                .contains("more than 200 cohorts");
    }

    @Test
    void aNewReleaseIsComparedUnasked() throws Exception {
        start(Access.local(0));
        for (int i = 0; i < 6; i++) {
            ingest(new Made(i < 3 ? "1" : "2\"", i)
                    .useCase("u", 100)
                    .samples(i < 3 ? 500 : 1500, "A.run")
                    .samples(2000, "B.run")
                    .build());
        }
        top("app", "shop");

        assertThat(noticed.await(1, TimeUnit.MINUTES)).isTrue();
        assertThat(get("/metrics").body().lines())
                .contains(
                        "sonde_regressions{app=\"shop\",release=\"2\\\"\"} 1",
                        "sonde_requests_total{route=\"/ingest\",status=\"200\"} 6");
    }

    @Test
    void everyDescribedRouteAnswers() throws Exception {
        start(Access.local(0));
        ingest(Made.plain(1));
        List<String> paths = get("/openapi.yaml")
                .body()
                .lines()
                .filter(line -> line.startsWith("  /"))
                .map(line -> line.strip().replace(":", ""))
                .toList();

        assertThat(paths).hasSize(14);
        for (String path : paths) {
            assertThat(get(path + "?app=shop&before=1").statusCode())
                    .as(path)
                    .isEqualTo(List.of("/ingest", "/symbols").contains(path) ? 405 : 200);
        }
    }
}
