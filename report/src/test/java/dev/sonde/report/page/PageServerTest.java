package dev.sonde.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageServerTest {
    @ParameterizedTest
    @CsvSource({
        "GET /TOKEN/, 127.0.0.1:80, 200",
        "GET /TOKEN/?any, LOCALHOST, 200",
        "GET /, localhost, 404",
        "GET /00000000000000000000000000000000/, localhost, 404",
        "GET /TOKEN/, rebound.example:80, 403",
        "GET /TOKEN/, localhost.example, 403",
        "GET /TOKEN/../pom.xml, localhost, 404",
        "GET /TOKEN/js/main.js, localhost, 404",
        "DELETE /TOKEN/, localhost, 405"
    })
    void servesOnlyItsPageAndOnlyUnderALocalName(String request, String host, int status) throws IOException {
        try (PageServer server = new PageServer("the page".getBytes(UTF_8), 0)) {
            String answer = ask(server, request.replace("/TOKEN/", server.url().getPath()), host);

            assertThat(answer).startsWith("HTTP/1.1 " + status);
            assertThat(answer.endsWith("the page")).isEqualTo(status == 200);
        }
    }

    @Test
    void theBrowsersAddressWorksOnceAndEachServerHasItsOwnToken() throws IOException {
        try (PageServer server = new PageServer(new byte[1], 0);
                PageServer other = new PageServer(new byte[1], 0)) {
            String request = "GET " + server.oneTimeUrl().getPath();
            String path = server.url().getPath();

            assertThat(ask(server, request, "localhost"))
                    .startsWith("HTTP/1.1 303")
                    .contains("Location: " + path);
            assertThat(ask(server, request, "localhost"))
                    .startsWith("HTTP/1.1 404")
                    .doesNotContain(path);
            assertThat(ask(other, "GET " + path, "localhost")).startsWith("HTTP/1.1 404");
        }
    }

    private static String ask(PageServer server, String request, String host) throws IOException {
        try (Socket socket = new Socket(server.url().getHost(), server.url().getPort())) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
