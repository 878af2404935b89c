package dev.sonde.http.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How requests of HTTP/2 and gRPC are given, saved and printed. */
class Http2InputsTest {
    @TempDir
    Path folder;

    private List<Request> read(String text) throws IOException {
        return SavedInput.read(Files.writeString(folder.resolve("given"), text))
                .input()
                .allRequests();
    }

    private static String delimited(String tag, String value) {
        int n = value.length();
        return tag + (n < 128 ? "" + (char) n : "" + (char) (n % 128 + 128) + (char) (n / 128)) + value;
    }

    /** {1: 255, 2: {1: text}, 3: "rest"} */
    private static Request call(String text) {
        String message = "\10\377\1" + delimited("\22", delimited("\12", text)) + delimited("\32", "rest");
        return grpc(new Body("\0\0\0" + (char) (message.length() / 256) + (char) (message.length() % 256) + message));
    }

    private static Request grpc(Body body) {
        return new Request(
                "POST", "http://localhost:1/a.B/C", List.of(new Header("Content-Type", "application/grpc")), body);
    }

    @Test
    void eachFormatSaysItInItsOwnWay() throws IOException {
        assertThat(read("curl --http2-prior-knowledge localhost:1/a\ncurl --http2 localhost:1/b"))
                .extracting(Request::http2)
                .containsExactly(true, false);
        assertThat(
                        read(
                                "GET /a HTTP/2 (Prior Knowledge)\nGET /b HTTP/2\nPOST /c\nContent-Type: application/grpc-web\n"))
                .extracting(request -> request.url() + request.http2())
                .containsExactly("/atrue", "/bfalse", "/cfalse");
        assertThat(read("GET /a\n  ?x=1 HTTP/2 (Prior Knowledge)\n").get(0).http2())
                .isTrue();
        assertThat(read("""
                {"log": {"entries": [
                  {"request": {"method": "GET", "url": "http://h/a", "httpVersion": "h2c"}},
                  {"request": {"method": "GET", "url": "http://h/b", "httpVersion": "h2"}},
                  {"request": {"method": "POST", "url": "https://h/a.B/C",
                    "postData": {"mimeType": "application/grpc+proto", "encoding": "base64", "text": "AAAAAAA="}}}]}}
                """)).extracting(Request::http2).containsExactly(true, false, true);
    }

    @Test
    void aSavedInputKeepsItsProtocolAndItsMessages() {
        List<Request> requests = List.of(
                Request.get("https://localhost/a").withHttp2(true),
                Request.get("/b"),
                call("x"),
                grpc(new Body("\0".repeat(5))));
        Path file = folder.resolve("saved.har");
        SavedInput input = new SavedInput(
                List.of(requests.stream().map(SavedRequest::notSent).toList()));
        input.write(file, Instant.EPOCH);
        KeptSecrets kept = input.secrets(new Origin("http", "localhost", 1), Map.of());

        assertThat(kept.restore(SavedInput.read(file).input(), Map.of()).allRequests())
                .isEqualTo(requests);
    }

    @Test
    void theLengthsInAMessageFollowAPlaceholdersValue() {
        Request request = Placeholders.declared(call("${NAME}"));

        assertThat(new Placeholders(Map.of("NAME", "y".repeat(300))).fill(request))
                .isEqualTo(call("y".repeat(300)));
    }

    @Test
    void anyBytesSurviveAnEditThatChangesNothing() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            byte[] bytes = new byte[random.nextInt(16)];
            for (int at = 0; at < bytes.length; at++) {
                bytes[at] = (byte) (random.nextBoolean() ? random.nextInt(20) : random.nextInt());
            }
            Request request = grpc(Body.of(bytes));
            assertThat(request.withEditedBody(body -> body)).isEqualTo(request);
        }
    }

    @Test
    void theCurlLineAsksForTheProtocol() {
        assertThat(CurlLines.of(List.of(List.of(call("lamp"))))).contains("--http2-prior-knowledge", "TE: trailers");
    }
}
