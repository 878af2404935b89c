package dev.sonde.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.replay.SavedRequest;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class SessionsTest {
    private static final String FORM = "Content-Type: application/x-www-form-urlencoded\n\n";
    private static final String STALE = "0ld70ken-1111-2222-3333-444455556666";
    private static final String TOKEN_PAGE = "<input type=hidden name=_csrf value=" + STALE + ">";

    @TempDir
    Path folder;

    private final Bank bank = new Bank();
    private final ObjectNode har = new ObjectMapper().createObjectNode();
    private final ArrayNode entries = har.putObject("log").putArray("entries");

    @AfterEach
    void stop() {
        bank.close();
    }

    private Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "requests", ""), text);
    }

    private Path login(String user) throws IOException {
        return file("POST /login\n" + FORM + "user=" + user + "&password=hush");
    }

    private Terminal replay(Path file, Object... flags) {
        Stream<Object> start = Stream.of("replay", file, "--url", bank.url(), "--allow-writes");
        return Terminal.sonde(Stream.concat(start, Stream.of(flags)).toArray());
    }

    private Terminal passes(Path file, Object... flags) {
        Stream<Object> gate = Stream.of("--budget", "1m", "--warm-up", 0);
        Terminal run = replay(file, Stream.concat(gate, Stream.of(flags)).toArray());
        assertThat(run.exit()).as("%s %s", run, bank.log).isZero();
        return run;
    }

    /** An entry with the stale cookie and the encodings of a browser. */
    private void recorded(String line, String body, int status, String location, String answer) {
        ObjectNode entry = entries.addObject();
        String[] parts = line.split(" ", 2);
        ObjectNode request = entry.putObject("request")
                .put("method", parts[0])
                .put("url", parts[1].startsWith("/") ? bank.url() + parts[1] : parts[1]);
        ArrayNode headers = request.putArray("headers");
        headers.addObject().put("name", "cookie").put("value", "SID=stale");
        headers.addObject().put("name", "accept-encoding").put("value", "gzip, deflate, br, zstd");
        request.putObject("postData").put("text", body);
        entry.putObject("response")
                .put("status", status)
                .put("redirectURL", location)
                .putObject("content")
                .put("text", answer);
    }

    private Path browserSession() throws IOException {
        recorded("GET /form", "", 302, "/login", "");
        recorded("GET /login", "", 200, "", TOKEN_PAGE);
        recorded("POST /login", "user=ann&password=typo&_csrf=" + STALE, 302, "/login?error", "");
        recorded("POST /login", "user=ann&password=hush&_csrf=" + STALE, 302, "/form", "");
        recorded("GET /form", "", 200, "", TOKEN_PAGE);
        recorded("POST /orders", "item=7&_csrf=" + STALE, 201, "/orders/7", "");
        recorded("POST /orders", "item=7&_csrf=" + STALE, 201, "/orders/8", "");
        recorded("GET /products/7", "", 200, "", "");
        recorded("GET /orders/7", "", 200, "", "");
        recorded("GET /orders/8", "", 200, "", "");
        return file(har.toString());
    }

    @Test
    void aRecordingWithAStaleCookieTokenAndIdsReplaysUnedited() throws IOException {
        passes(browserSession(), "--repeat", 2);
        assertThat(bank.lines("POST /login")).containsExactly("ann POST /login 302", "ann POST /login 302");
        assertThat(bank.lines("GET /orders"))
                .containsExactly(
                        "ann GET /orders/501 200",
                        "ann GET /orders/502 200",
                        "ann GET /orders/503 200",
                        "ann GET /orders/504 200");
        assertThat(bank.lines("/products")).containsOnly("ann GET /products/7 200");
        assertThat(bank.lines(" 403")).isEmpty();
    }

    @Test
    void aSearchTakesTheRecordedLoginOutOfItsPool() throws IOException {
        Terminal run = Terminal.sonde(
                "search",
                "--requests",
                browserSession(),
                "--url",
                bank.url(),
                "--out",
                folder,
                "--allow-writes",
                "--dry-run",
                "--json");
        JsonNode plan = new ObjectMapper().readTree(run.out());
        assertThat(plan.get("login").findValuesAsText("method")).containsExactly("GET", "POST");
        assertThat(plan.get("requests").findValuesAsText("url").stream().map(url -> url.replace(bank.url(), "")))
                .containsExactly(
                        "/form", "/orders", "/products/7", "/orders/${LIVE_ORDERS}", "/orders/${LIVE_ORDERS__2}");
        assertThat(plan.get("placeholders")).isEmpty();
    }

    @Test
    void aRecordedLoginIsAWriteAndOneAtAnotherSiteIsNeverSent() throws IOException {
        recorded("POST http://localhost:1/login", "user=sso&password=hush", 302, "/", "");
        Path file = browserSession();
        assertThat(Terminal.sonde("replay", file, "--url", bank.url()).err()).contains("--allow-writes");
        assertThat(bank.lines("POST")).isEmpty();
        assertThat(Terminal.sonde("replay", file, "--url", bank.url(), "--login", file)
                        .exit())
                .isZero();
        assertThat(bank.lines("POST")).containsExactly("ann POST /login 302");
    }

    @Test
    void aSavedInputGetsTheLoginTheTokenAndTheThingThatItLeftOut() throws IOException {
        Path recording = browserSession();
        Request order = Request.get(bank.url() + "/orders/${LIVE_ORDERS__2}");
        SavedRequest step = new SavedRequest(Placeholders.declared(order), SavedRequest.State.ANSWERED, 200, 1);
        Path saved = folder.resolve("slow.har");
        new SavedInput(List.of(List.of(step), List.of(step))).write(saved, Instant.EPOCH);
        passes(saved, "--session-from", recording, "--repeat", 1);
        assertThat(bank.lines("GET /orders"))
                .containsExactlyInAnyOrder("ann GET /orders/501 200", "ann GET /orders/502 200");
        assertThat(bank.lines(" 403")).isEmpty();
    }

    @Test
    void eachUserHasItsOwnAccountAndLogsInForEachRunUnlessLoginsAreKept() throws IOException {
        SavedRequest step = SavedRequest.notSent(Request.get("/form"));
        Path saved = folder.resolve("slow.har");
        new SavedInput(List.of(List.of(step), List.of(step), List.of(step))).write(saved, Instant.EPOCH);
        passes(saved, "--login", login("ann"), "--login", login("bob"), "--repeat", 2);
        assertThat(bank.lines("POST /login")).hasSize(6);
        assertThat(bank.lines("bob GET /form")).hasSize(2);
        bank.log.clear();
        passes(saved, "--login", login("u${USER_NUMBER}"), "--keep-logins");
        assertThat(bank.lines("POST"))
                .containsExactly("u1 POST /login 302", "u2 POST /login 302", "u3 POST /login 302");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                FORM + "item=1",
                FORM + "_csrf=stale&item=1",
                "Content-Type: application/json\n\n{}",
                "X-CSRF-TOKEN: stale"
            })
    void aWriteGetsATokenWithoutThePageBeforeIt(String rest) throws IOException {
        passes(file("POST /orders\n" + rest), "--login", login("ann"));
        assertThat(bank.lines("POST /orders 201")).hasSize(5);
        assertThat(bank.lines(" 403")).hasSizeLessThan(2);
    }

    @Test
    void aTokenCookieGoesBackAsAHeader() throws IOException {
        bank.tokenInCookie = true;
        passes(file("POST /orders\nX-XSRF-TOKEN: stale\n###\nPOST /orders"), "--login", login("ann"));
        assertThat(bank.lines(" 403")).isEmpty();
    }

    @Test
    void aTokenThatIsUsedUpIsReplaced() throws IOException {
        bank.singleUseTokens = true;
        passes(file(("POST /orders\n" + FORM + "_csrf=stale\n###\n").repeat(3)), "--login", login("ann"));
        assertThat(bank.lines("POST /orders 201")).hasSize(15);
    }

    @Test
    void aSessionIdInAPageReplacesTheRecordedOne() throws IOException {
        recorded("GET /console", "", 200, "", "<script>location.href='login.jsp?jsessionid=0123456789abcdef'</script>");
        recorded("POST /console/login.do?jsessionid=0123456789abcdef", "user=sa&password=", 200, "", "");
        recorded("GET /console/query.do?jsessionid=0123456789abcdef&sql=1", "", 200, "", "");
        passes(file(har.toString()));
        assertThat(bank.lines("query.do")).hasSize(5).containsOnly("sa GET /console/query.do 200");
    }

    @Test
    void anExpiredLoginIsRenewedAndTheRequestSentAgain() throws IOException {
        bank.requestsPerLogin = 6;
        Terminal run = passes(file("/products/7\n".repeat(6)), "--login", login("ann"), "--repeat", 1);
        assertThat(bank.lines("ann GET /products/7 200")).hasSize(6);
        assertThat(bank.lines("POST /login")).hasSize(2);
        assertThat(run.err()).contains("renewed once");
    }

    @Test
    void aRefusalThatNoLoginMendsIsRenewedThreeTimesAtMost() throws IOException {
        Terminal run = replay(file("/admin\n".repeat(10)), "--login", login("ann"));
        assertThat(bank.lines("POST /login")).hasSize(1 + 3);
        assertThat(run.err()).contains("did not help 3 times", "GET /admin");
    }

    @Test
    void aSearchLeavesOutTheLoginOfAnyFileAndAssetsUnlessTheyAreKept() throws IOException {
        Path requests = file("""
                curl %1$s/login -d 'user=bob&password=other'
                curl %1$s/login -d 'language=de'
                curl %1$s/app.css
                """.formatted(bank.url()));
        List<Object> search = List.of(
                "search",
                "--requests",
                requests,
                "--login",
                login("ann"),
                "--url",
                bank.url(),
                "--out",
                folder.resolve("out"),
                "--allow-writes",
                "--dry-run");
        assertThat(Terminal.sonde(search.toArray()).out())
                .contains("Would send 1 request:")
                .doesNotContain("app.css");
        assertThat(Terminal.sonde(Stream.concat(search.stream(), Stream.of("--keep-assets"))
                                .toArray())
                        .out())
                .contains("Would send 2 requests:", "app.css");
        assertThat(bank.log).isEmpty();
    }

    @Test
    void aWrongPasswordIsSentOnceAndNotPrinted() throws IOException {
        Terminal run = replay(file("/form"), "--login", file("POST /login\n" + FORM + "user=ann&password=wr0ng"));
        assertThat(run.exit()).isEqualTo(3);
        assertThat(run.err()).contains("POST /login", "login form came back").doesNotContain("wr0ng");
        assertThat(bank.lines("POST /login")).hasSize(1);
    }

    @Test
    void aJsonLoginGivesABearerTokenAndACreatedIdComesFromJson() throws IOException {
        recorded(
                "POST /api/token",
                "{\"user\":\"ann\",\"password\":\"hush\"}",
                200,
                "",
                "{\"token\":\"" + STALE + "\"}");
        recorded("POST /api/orders", "{}", 201, "", "{\"id\":3}");
        recorded("DELETE /api/orders/3", "", 200, "", "");
        passes(file(har.toString()), "--repeat", 1);
        assertThat(bank.lines("DELETE")).containsExactly("api DELETE /api/orders/501 200");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ID=json:$.id",
                "ID=json:/id from POST /api/orders",
                "ID = regex:\"id\":(\\d+)",
                "ID=header:location~orders/(\\d+)"
            })
    void aRuleGivesAValueAndWhatWasDeletedIsCreatedAgain(String rule) throws IOException {
        Path requests = file("POST /api/orders\nDELETE /api/orders/${ID}\n/api/orders/${ID}");
        passes(
                requests,
                "--login",
                file("POST /api/token\n\n{\"password\":\"hush\"}"),
                "--extract",
                rule,
                "--repeat",
                1);
        assertThat(bank.lines("/api/orders/"))
                .containsExactly("api DELETE /api/orders/501 200", "api GET /api/orders/502 200");
    }

    @Test
    void aTokenEndpointIsAskedOnceForEachExpiryAndGetsNoHeaderOfTheTargets() throws IOException {
        bank.requestsPerLogin = 6;
        passes(
                file("POST /api/orders\n".repeat(2)),
                "--auth-url",
                bank.url().replace("//", "//me:pw@") + "/api/token",
                "--auth-param",
                "scope=a hush",
                "--header",
                "X-Key: k");
        assertThat(bank.tokenRequests)
                .hasSize(2)
                .containsOnly("Basic bWU6cHc=  grant_type=client_credentials&scope=a%20hush");
        assertThat(bank.lines(" 201")).hasSize(10);
    }

    @Test
    void theIdInALocationNeedsNoRule() throws IOException {
        passes(file("POST /orders\n/orders/${CREATED_ID}"), "--login", login("ann"), "--repeat", 1);
        assertThat(bank.lines("GET /orders/")).containsExactly("ann GET /orders/501 200");
    }

    @Test
    void aResetRunsBeforeTheFirstRunAndThenAsOftenAsAsked() throws IOException {
        Path marks = folder.resolve("marks");
        passes(
                file("/form"),
                "--login",
                login("ann"),
                "--reset",
                file("POST /orders"),
                "--reset-command",
                "echo x >> '" + marks + "'",
                "--reset-every",
                2);
        assertThat(Files.readAllLines(marks)).hasSize(3);
        assertThat(bank.lines("ann POST /orders 201")).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--header=hush|'Name: value'",
                "--header=Host: hush|sets itself",
                "--header=X-Key: ${SONDE_NOT_SET}|SONDE_NOT_SET",
                "--extract=ID|NAME=KIND",
                "--extract=ID=xpath://a|regex:",
                "--extract=ID=regex:(|no regular expression",
                "--extract=ID=json:$[?(@.a)].id|JSON path",
                "--extract=ID=css:a[|CSS",
                "--auth-param=a=hush|--auth-url",
                "--restart|-- COMMAND",
                "--reset-every=0|1 or more",
                "--token-command=echo hush; exit 4|exit code 4",
                "--token-command=echo two hush|printed no token"
            })
    void aBadFlagIsNamedAndNothingIsSent(String flagAndMessage) throws IOException {
        String[] parts = flagAndMessage.split("\\|", 2);
        Terminal run = replay(file("/form"), parts[0]);
        assertThat(run.exit()).isEqualTo(parts[0].startsWith("--token") ? 3 : 2);
        assertThat(run.err()).contains(parts[1]).doesNotContain("hush");
        assertThat(bank.log).isEmpty();
    }
}
