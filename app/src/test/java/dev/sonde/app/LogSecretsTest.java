package dev.sonde.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogSecretsTest {
    private static LogSecrets learned(List<String> values) {
        return new LogSecrets(List.of(), Map.of(), () -> values);
    }

    private static String bytes(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    @Test
    void theLogLosesTheRequestsSecretsAndNothingElse() {
        Request request = Placeholders.declared(Request.get("/a?token=blue%2Fbird&q=ordinary&pw=${PW}")
                .withHeaders(List.of(new Header("Cookie", "a=redbird; b=greenbird"))));
        LogSecrets secrets =
                new LogSecrets(List.of(request), Map.of("PW_1", "open sesame", "PWD", "/home/ann"), List::of);
        String start = "\u00ff\r\n" + "x".repeat((1 << 20) - 7);
        assertThat(secrets.hideIn(start + "blue%2Fbird blue/bird\nordinary greenbird open%20sesame /home/ann"))
                .isEqualTo(start + "*** ***\nordinary *** *** /home/ann");
    }

    @Test
    void theTextsOfABinaryBodyAreHidden() {
        Request login = Request.of("POST", "/a.Users/Enter").withBody(new Body("\n\3ann\"\13open sesame*\1x"));

        assertThat(new LogSecrets(List.of(login), Map.of(), List::of).hideIn("ann gave open sesame"))
                .isEqualTo("ann gave ***");
    }

    @Test
    void soAreThoseOfOneThatComesFromAFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("enter.bin"), "\n\3ann\"\13open sesame*\1x");
        String name = Placeholders.nameOfFile(21);
        Request login =
                Placeholders.declared(Request.of("POST", "/a.Users/Enter").withBody(new Body("${" + name + "}")));

        assertThat(new LogSecrets(List.of(login), Map.of(name, file.toString()), List::of)
                        .hideIn("ann gave open sesame"))
                .isEqualTo("ann gave ***");
    }

    @Test
    void aSecretNeedNotBeAscii() {
        assertThat(learned(List.of("gr\u00fcn-und-geheim"))
                        .hideIn(bytes("Caf\u00e9: no user for gr\u00fcn-und-geheim")))
                .isEqualTo(bytes("Caf\u00e9: no user for ***"));
    }

    @Test
    void everyOneOfManySessionsIsHiddenHoweverItIsSpelled() {
        List<String> sessions =
                IntStream.range(10_000, 30_000).mapToObj(i -> "visitor-" + i).toList();
        assertThat(learned(sessions).hideIn(String.join("\n", sessions) + "\nvisitor-9"))
                .isEqualTo("***\n".repeat(sessions.size()) + "visitor-9");
        assertThat(learned(List.of("Bearer bluebird", "\"redbird\"", "s%3Agreen"))
                        .hideIn("bluebird redbird s:green"))
                .isEqualTo("*** *** ***");
    }

    @Test
    void unknownSecretsAreToldByNameAndShapeButStackTracesStay() {
        String trace = """
                java.lang.IllegalStateException: order 550e8400-e29b-41d4-a716-446655440000 is "gone
                \tat a.Cart$$SpringCGLIB$$0/0x00007f3a9c4b81d2.add(Cart.java:12) ~[classes/:na]
                """;
        String secrets = """
                issued eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbm4ifQ.c2lnbmF0dXJl
                new visitor 8F3A1C9E5B7D2046A1B3C5D7E9F02468
                \0 connecting with password=bluebird
                key -----BEGIN PRIVATE KEY-----
                redbird
                -----END PRIVATE KEY-----
                """;
        assertThat(LogSecrets.NONE_KNOWN.hideIn(trace + secrets))
                .startsWith(trace + "issued ***\nnew visitor ***\n")
                .doesNotContain("bluebird", "redbird");
    }
}
