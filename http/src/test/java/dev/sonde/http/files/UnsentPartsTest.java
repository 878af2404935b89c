package dev.sonde.http.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.http.format.RequestFile;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What cannot be sent as a file has it is listed, and does not go out in another form. */
class UnsentPartsTest extends RequestFolder {
    @Test
    void whatARepeatedYamlKeyOverridesIsListed() throws IOException {
        RequestFile read = read("""
                openapi: 3.0.3
                paths:
                  /a: {get: {}}
                  /b: {get: {}}
                  /a: {post: {}}
                """).content();
        assertThat(lines(read.requests())).containsExactlyInAnyOrder("GET /b", "POST /a");
        assertThat(read.skipped()).singleElement().satisfies(one -> {
            assertThat(one.where()).endsWith(":3");
            assertThat(one.why()).contains("/a");
        });
    }

    @Test
    void aHeaderWithLatinLettersIsListedAndNotSent() throws IOException {
        for (String text : List.of(
                "/b\n/a\nX-City: Köln\n",
                "curl localhost/b\ncurl localhost/a -H 'X-City: Köln'",
                json("{'log':{'entries':[{'request':{'method':'GET','url':'/b'}},{'request':{'method':'GET',"
                        + "'url':'/a','headers':[{'name':'X-City','value':'Köln'}]}}]}}"))) {
            RequestFile read = read(text).content();
            assertThat(read.requests())
                    .noneMatch(request -> request.header("X-City").isPresent());
            assertThat(read.skipped()).singleElement().asString().contains("X-City", "percent-encode");
        }
    }

    @Test
    void soIsOneThatTheEnvironmentFillsWithThem() throws IOException {
        List<Request> requests = requests("/a\nX-City: ${CITY}\n");
        assertThatThrownBy(() -> new Placeholders(Map.of("CITY", "Köln")).check(requests))
                .hasMessageContaining("CITY")
                .hasMessageContaining("percent-encode");
    }
}
