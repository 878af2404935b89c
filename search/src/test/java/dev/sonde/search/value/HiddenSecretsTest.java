package dev.sonde.search.value;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sonde.http.files.RequestFiles;
import dev.sonde.http.format.RequestFile;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.replay.SavedRequest;
import dev.sonde.http.replay.SecretStore;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Secrets whose own name does not give them away. */
class HiddenSecretsTest {
    private static final String TOKEN = "Zk3Qp9xW2mLr8TvB5nYc";
    private static final String JWT = "eyJhbGciOiJub25lIn0.eyJzdWIiOiJhbm4ifQ.c2ln";

    @TempDir
    Path folder;

    private Path save(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** Single quotes stand for double ones. */
    private static String json(String text) {
        return text.replace('\'', '"');
    }

    private static String body(Request request) {
        return request.body().text().orElseThrow();
    }

    private static Request post(String type, String body) {
        return new Request("POST", "/", List.of(new Header("Content-Type", type)), Body.of(body));
    }

    private static Request header(String name, String value) {
        return Request.get("/").withHeaders(List.of(new Header(name, value)));
    }

    /** All that a saved input, a result and the terminal show of it. */
    private static String shown(Request request) {
        Request hidden = new Secrets().hide(request);
        return String.join(
                "\n", hidden.url(), hidden.headers().toString(), body(hidden), request.label(), Excerpt.of(request));
    }

    private static Optional<Request> edit(Request request, String name, UnaryOperator<String> change) {
        RequestValues document = new RequestValues(request);
        Optional<Field> field = document.fields().stream()
                .filter(one -> one.name().equals(name))
                .findFirst();
        return field.flatMap(one -> document.edit(one, value -> TextNode.valueOf(change.apply(value.asText()))));
    }

    static List<Request> withSecrets() {
        Stream<Request> urls = Stream.of(
                        "/a?key=hunter2",
                        "/a?sig=hunter2",
                        "/a?code=4%2Fhunter2",
                        "/a?appid=hunter2",
                        "/a?t=" + JWT,
                        "/a?" + TOKEN,
                        "/a;" + TOKEN + "=1",
                        "/files/" + TOKEN + "/list",
                        "/reset/hunter2-77",
                        "/a?credentials%5Bvalue%5D=hunter2&tokens[]=hunter2",
                        "/a?next=%2Fb%3Fnext%3D%252Fc%253Ftoken%253Dhunter2",
                        "/a?filter=%7B%22password%22%3A+%22hunter2%22%7D",
                        "/a?db=postgres://ann:hunter2@db/x")
                .map(Request::get);
        Stream<Request> bodies = Stream.of(
                        "{'credentials':{'value':'hunter2','more':[{'n':87654329}]},'tokens':['a','hunter2']}",
                        "{'note':'é \\n" + TOKEN + "\\' end','" + TOKEN + "':1}",
                        "{'inner':'{\\'password\\':\\'hunter2\\'}'}",
                        "{'callback':'https:\\/\\/x.example\\/?a=1\\u0026sig=hunter2'}",
                        "[{'value':'hunter2','name':'password'}]",
                        "{'query':'{ login(password: \\'hunter2\\') }'}")
                .map(body -> post("application/json", json(body)));
        Stream<Request> others = Stream.of(
                header("Referer", "https://x.example/" + TOKEN + "?next=%2F%3Fsig%3Dhunter2#access_token=hunter2"),
                header("X-Tenant", TOKEN),
                header("X-Forwarded-User", "Bearer hunter2"),
                post(
                        "text/xml",
                        "<a pwd='hunter2'><credentials><v>hunter2</v><w><![CDATA[hunter2]]></w></credentials></a>"),
                post("text/plain", "user: ann\npassword: hunter2\n" + JWT),
                post("text/plain", "-----BEGIN PRIVATE KEY-----\nabc\nhunter2\n-----END PRIVATE KEY-----"),
                post(
                        "multipart/form-data",
                        "--B\r\nContent-Disposition: form-data; name=\"secret\"\r\n\r\na\nhunter2\r\n--B--"));
        return Stream.of(urls, bodies, others).flatMap(all -> all).toList();
    }

    @Test
    void secretsAreKnownByShapeByWhatEnclosesThemAndInsideOtherValues() {
        assertThat(withSecrets())
                .allSatisfy(request -> assertThat(shown(request)).doesNotContain("hunter2", TOKEN, "eyJ", "87654329"));
    }

    @Test
    void aSecretsNameMayHaveOtherWordsAroundIt() {
        String uuid = "3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c";
        assertThat(List.of("key", "code", "user_key", "wskey", "oobCode", "invite_code", "secret_id", "api_key_value"))
                .allSatisfy(name -> {
                    assertThat(shown(Request.get("/a?" + name + "=" + uuid))).doesNotContain(uuid);
                    assertThat(shown(post("application/json", json("{'" + name + "':'" + uuid + "'}"))))
                            .doesNotContain(uuid);
                });
        assertThat(List.of("user_pass", "j_pass", "session_code", "newPw", "tokenValue", "token_v2", "X-Algolia-Key"))
                .allSatisfy(name -> assertThat(shown(Request.get("/a?" + name + "=hunter2")))
                        .doesNotContain("hunter2"));
        assertThat(List.of(
                        Request.get("/a?order_id=" + uuid + "&zip_code=123456&sort_key=created_at&token_id=7"),
                        header("X-Idempotency-Key", uuid)))
                .allSatisfy(request -> assertThat(new Secrets().hide(request)).isEqualTo(request));
    }

    @Test
    void ordinaryValuesStay() {
        assertThat(List.of(
                        Request.get("/posts/how-to-profile-java-17?code=US&key=name&max_tokens=300&page=2"),
                        Request.get("/orders/3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c/507f1f77bcf86cd799439011"),
                        Request.get("/format?code=int+main()%7B%7D&next=%2Forders%3Fpage%3D2"),
                        header("traceparent", "00-0f3a9c1be27d4856a0c3f19e7b2d6a48-b7ad6b7169203331-01"),
                        post("application/json", json("{'key':'color','sku':'ORD-2024-000123','tags':['a'],'n':7}")),
                        post(
                                "multipart/form-data; boundary=" + TOKEN,
                                "--" + TOKEN + "\r\nContent-Disposition: form-data; name=\"q\"\r\n\r\na\r\n--" + TOKEN
                                        + "--")))
                .allSatisfy(request -> assertThat(new Secrets().hide(request)).isEqualTo(request));
    }

    @Test
    void theSearchChangesNoSecretAndWhatItGrowsStays() {
        Request given = Request.get("/a?t=" + TOKEN + "&q=see%20" + JWT + "&key=name");
        assertThat(edit(given, "t", text -> text + "a")).isEmpty();
        assertThat(edit(given, "q", text -> text.replace('.', ' '))).isEmpty();
        assertThat(edit(given, "q", text -> text + text.substring(8, 20))).isEmpty();

        String random = "Hq7Lm2Xv9Rt4Kp8Wz3Nb";
        Request grown = edit(given, "q", text -> text + "(((" + text)
                .flatMap(request -> edit(request, "key", text -> random))
                .orElseThrow();
        assertThat(shown(grown)).doesNotContain(TOKEN, "eyJ").contains("(((", "key=" + random);

        RequestValues document = new RequestValues(given);
        assertThat(document.fields().stream()
                        .filter(field -> document.isFree(document.values(field).get(0))))
                .extracting(Field::name)
                .containsExactly("key");
    }

    @Test
    void whatPostmanDeclaresIsSecret() throws IOException {
        String collection = json("""
                {'auth':{'type':'apikey','apikey':[{'key':'key','value':'who'},{'key':'value','value':'mine'},
                  {'key':'in','value':'query'}]},
                 'variable':[{'key':'apiKey','value':'open sesame'}],
                 'item':[{'name':'a','request':{'url':'http://h/a/{{tenant}}?x={{apiKey}}&page=2'}},
                  {'name':'http://h/?sig=hunter2'}]}
                """);
        String environment = json("{'values':[{'key':'tenant','value':'bluebird','type':'secret'}]}");
        RequestFile read = RequestFiles.read(List.of(save("c.json", collection), save("e.json", environment)));
        assertThat(read.requests().get(0).label()).isEqualTo("GET /a/***?x=***&page=2&who=***");
        assertThat(shown(read.requests().get(0))).doesNotContain("mine", "bluebird", "sesame");
        assertThat(read.skipped().toString()).doesNotContain("hunter2");
    }

    @Test
    void whatOpenApiDeclaresOrAnotherRequestNamesIsSecretInEveryFile() throws IOException {
        String api = """
                openapi: 3.0.3
                components: {securitySchemes: {k: {type: apiKey, in: header, name: X-Who}}}
                paths:
                  /a:
                    get:
                      parameters: [{name: word, in: query, example: sesame, schema: {type: string, format: password}}]
                """;
        String list = "/b\nX-Who: mine\n\n/c?token=blue-bird\n/d/blue-bird";
        assertThat(RequestFiles.read(List.of(save("api.yaml", api), save("list", list)))
                        .requests())
                .hasSize(4)
                .allSatisfy(request -> assertThat(shown(request)).doesNotContain("sesame", "mine", "blue-bird"));
    }

    @Test
    void everySecretComesBackAsItWasWritten() throws IOException {
        List<Request> given = withSecrets();
        SecretStore store = SecretStore.of(Map.of("XDG_STATE_HOME", folder.toString()));
        SavedInput input =
                new SavedInput(List.of(given.stream().map(SavedRequest::notSent).toList()));
        Path file = folder.resolve("a.har");
        input.write(file, Instant.EPOCH);
        store.keep(file, input.secrets(Origin.parse("localhost:8080"), Map.of()), Instant.EPOCH);

        SavedInput restored = store.find(file, Instant.EPOCH)
                .orElseThrow()
                .restore(SavedInput.read(file).input(), Map.of());
        assertThat(restored.requests()).containsExactly(given);
        try (Stream<Path> files = Files.list(store.folder())) {
            assertThat(Files.getPosixFilePermissions(files.findFirst().orElseThrow()))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }
}
