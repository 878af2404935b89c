package dev.sonde.http.format.curl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.files.RequestFolder;
import dev.sonde.http.format.RequestFile;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CurlTest extends RequestFolder {
    @ParameterizedTest
    @ValueSource(
            strings = {
                // Chrome, for bash and for cmd
                "curl 'http://h/a?x=%20&y=\\[1\\]' \\\n  -H 'content-type: text/plain' \\\n  -b 'k=1' \\\n  --data-raw $'{\"it\\'s\":\\n\"\\\\\\u00e9\"}' \\\n  --compressed",
                "curl ^\"http://h/a?x=^%^20^&y=^\\[1^\\]^\" ^\r\n  -H ^\"content-type: text/plain^\" ^\r\n  -b ^\"k=1^\" ^\r\n  --data-raw ^\"^{^\\^\"it's^\\^\":^\n\n^\\^\"^\\^\\é^\\^\"^}^\"",
                // Firefox, for cmd
                "curl \"http://h/a?x=\"%\"20&y=[1]\" --globoff -X POST -H \"content-type: text/plain\" -H \"Cookie: k=1\" --data-raw \"{\"\"it's\"\":\"^\r\n\r\n\"\"\"\\\\é\"\"}\"",
                // Safari
                "curl 'http://h/a?x=%20&y=[1]' \\\n-X 'POST' \\\n-H 'content-type: text/plain' \\\n-H 'Host: h' \\\n-H 'Cookie: k=1' \\\n--data-binary $'{\"it\\'s\":\\n\"\\\\\\xc3\\xa9\"}'",
                // Typed
                "\uFEFF# Try:\r\n$ curl -sSXPOST -o out -H'content-type: text/plain' \\ \r\n -b k=1 -d \"{\\\"it's\\\":\r\n\\\"\\\\é\\\"}\" h/a?x=%20&y=[1] | jq ."
            })
    void everySpellingGivesTheSameRequest(String text) throws IOException {
        assertThat(read(text).content())
                .isEqualTo(new RequestFile(
                        List.of(new Request(
                                "POST",
                                "http://h/a?x=%20&y=[1]",
                                List.of(new Header("content-type", "text/plain"), new Header("Cookie", "k=1")),
                                Body.of("{\"it's\":\n\"\\é\"}"))),
                        List.of()));
    }

    @Test
    void readsSeveralCommandsAndListsTheRest() throws IOException {
        RequestFile file = read("""
                Here's what I ran
                curl 'http://h/a' ;
                curl ^"http://h/b^" &
                curl -G --data-urlencode 'q=a b' -d n=1 http://h/c && curl -I http://h/d
                curl http://h/$(date)
                curl --frobnicate x http://h/e
                curl 'http://h/f
                """).content();
        assertThat(lines(file.requests()))
                .containsExactly("GET http://h/a", "GET http://h/b", "GET http://h/c?q=a%20b&n=1", "HEAD http://h/d");
        assertThat(file.skipped())
                .extracting(skipped -> skipped.where().replaceAll(".*:", ""))
                .containsExactly("1", "5", "6", "7");
    }

    @Test
    void onlyWhatAShellWouldExpandIsAPlaceholder() throws IOException {
        Request request = requests("curl http://h/ -H \"Authorization: Bearer $TOKEN\" -d '${HOME}'")
                .get(0);
        assertThat(request.placeholders()).containsExactly("TOKEN");
        assertThat(request.header("Authorization")).contains("Bearer ${TOKEN}");
    }

    @Test
    void readsFormsFilesAndLogins() throws IOException {
        save("in.txt", "a\nb");
        List<Request> requests = requests("""
                curl http://h/ -u a:b -F 'f=@in.txt;type=text/x' -F k=v
                curl http://h/ -d @in.txt
                curl http://h/ -T in.txt
                curl http://h/ --data-binary $'\\xff\\000'
                """);
        assertThat(requests.get(0).header("Authorization")).contains("Basic YTpi");
        assertThat(body(requests.get(0)))
                .contains("filename=\"in.txt\"\r\nContent-Type: text/x\r\n\r\na\nb\r\n", "name=\"k\"\r\n\r\nv\r\n");
        assertThat(body(requests.get(1))).isEqualTo("ab");
        assertThat(requests.get(2).method() + body(requests.get(2))).isEqualTo("PUTa\nb");
        assertThat(requests.get(3).body().bytes()).containsExactly(-1, 0);
    }
}
