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
    void soIsWhatARepeatedJsonKeyOverrides() throws IOException {
        Map<String, String> byKey = Map.of(
                "/a", "{'openapi':'3.0.3','paths':{'/a':{'post':{}},\n'/a':{'get':{}}}}",
                "item", "{'item':[{'request':'/lost'}],\n'item':[{'request':'/a'}]}",
                "entries",
                        "{'log':{'entries':[{'request':{'method':'GET','url':'/lost'}}],\n'entries':[{'request':{'method':'GET','url':'/a'}}]}}",
                "url", "{'log':{'entries':[{'request':{'method':'GET','url':'/lost',\n'url':'/a'}}]}}",
                "path", "# A log\n{'method':'GET','path':'/lost','path':'/a','time':1,'time':2}");
        for (Map.Entry<String, String> file : byKey.entrySet()) {
            RequestFile read = read(json(file.getValue())).content();
            assertThat(lines(read.requests())).containsExactly("GET /a");
            assertThat(read.skipped()).singleElement().satisfies(one -> {
                assertThat(one.where()).endsWith(":2");
                assertThat(one.why()).contains("the key " + file.getKey() + " comes twice");
            });
        }
    }

    @Test
    void aBodyKeepsItsRepeatedKeys() throws IOException {
        String body = json("{'a':1,'a':2}");
        String quoted = body.replace("\"", "\\\"");
        for (String text : List.of(
                "POST /a\nContent-Type: application/json\n\n" + body,
                json("{'log':{'entries':[{'request':{'method':'POST','method':'POST','url':'/a','postData':{'text':'%s'}}}]}}")
                        .formatted(quoted),
                json("{'item':[{'request':{'method':'POST','url':'/a','body':{'mode':'raw','raw':'%s'}}}]}")
                        .formatted(quoted))) {
            RequestFile read = read(text).content();
            assertThat(body(read.requests().get(0))).isEqualTo(body);
            assertThat(read.skipped()).isEmpty();
        }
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
