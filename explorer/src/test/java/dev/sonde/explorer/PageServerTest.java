package dev.sonde.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageServerTest {
    @ParameterizedTest
    @CsvSource({
        "GET /, 127.0.0.1:80, 200",
        "GET /?any, LOCALHOST, 200",
        "GET /, rebound.example:80, 403",
        "GET /, localhost.example, 403",
        "GET /../pom.xml, localhost, 404",
        "GET /js/main.js, localhost, 404",
        "DELETE /, localhost, 405"
    })
    void servesOnlyItsPageAndOnlyUnderALocalName(String request, String host, int status) throws IOException {
        try (PageServer server = new PageServer("the page".getBytes(UTF_8), 0);
                Socket socket = new Socket(server.url().getHost(), server.url().getPort())) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            String answer = new String(socket.getInputStream().readAllBytes(), UTF_8);

            assertThat(answer).startsWith("HTTP/1.1 " + status);
            assertThat(answer.endsWith("the page")).isEqualTo(status == 200);
        }
    }
}
