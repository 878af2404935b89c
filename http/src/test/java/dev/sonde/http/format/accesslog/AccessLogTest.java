package dev.sonde.http.format.accesslog;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.files.RequestFiles;
import dev.sonde.http.files.RequestFolder;
import dev.sonde.http.format.Format;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessLogTest extends RequestFolder {
    private static String line(String request, int bytes, int millis) {
        return "::1 - - [20/Jul/2024:22:59:26 +0000] \"" + request + " HTTP/1.1\" 200 " + bytes + " \"-\" \"Agent 5\" "
                + millis + "\n";
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "::1 - bob [20/Jul/2024:22:59:26 +0000] \"GET /a?q=%22 HTTP/1.0\" 200 12 0.5",
                "h:80 ::1 - - [2024-07-20T22:59:26Z] \"GET /a?q=\\\" HTTP/2.0\" 200 12 \"-\" \"A \\\" 7\" 0.5",
                "::1 - - [20/Jul/2024:22:59:26 +0000] \"GET http://h/a?q=\\x22 HTTP/1.1\" 200 12 \"-\" \"A\" rt=0.5",
                "::1 - - [20/Jul/2024:22:59:26 +0000] GET /a?q=%22 HTTP/1.1 200 12 0.5",
                "{'request':'GET /a?q=%22 HTTP/1.1','status':'200','body_bytes_sent':'12','request_time':'0.5'}",
                "{'request':{'method':'GET','uri':'/a?q=%22'},'status':200,'size':12,'duration':0.5}",
                "{'method':'GET','path':'/a','query':'?q=%22','statusCode':'200','size':'12','elapsedTime':'0.5'}",
                "{'http.request.method':'get','url':{'path':'/a','query':'q=%22'},'status':200,'bytes':12,'latency':'500ms'}",
                "{'log':'::1 - - [x] \\'GET /a?q=%22 HTTP/1.1\\' 200 12 0.5'}"
            })
    void everyFormatGivesTheSameLine(String text) throws IOException {
        assertThat(LogLine.parse(json(text), 1))
                .contains(new LogLine(1, "GET", new Url("", "", "/a?q=%22"), 200, new LogFigures(12, 0.5)));
        assertThat(requests("\uFEFF" + json(text) + "\r\n\r\n" + json(text)))
                .containsExactly(Request.get("/a?q=%22"), Request.get("/a?q=%22"));
    }

    @Test
    void junkIsListedAndTheRestIsRead() throws IOException {
        ReadRequests reading = read("Access log\n" + line("GET /a", 1, 1) + "::1 - - [x] \"\\x16\\x03\" 400 0\n"
                + "x".repeat(99_999) + "\n" + line("POST /b", 1, 1));
        assertThat(lines(reading.content().requests())).containsExactly("GET /a", "POST /b");
        assertThat(reading.content().skipped())
                .extracting(skipped -> skipped.where().replaceAll(".*:", ""))
                .containsExactly("1", "3", "4");
        assertThat(reading.notes()).singleElement().asString().contains("no bodies");
    }

    @Test
    void aDamagedFirstLineOfJsonIsJunkToo() throws IOException {
        assertThat(requests(json("{'method':'GE\n{'method':'GET','uri':'/a'}"))).containsExactly(Request.get("/a"));
    }

    @Test
    void aListWhoseBodyLooksLikeALogIsAList() throws IOException {
        assertThat(read(json("POST /stubs\n\n{'request':{'method':'GET','url':'/x'}}"))
                        .format())
                .isEqualTo(Format.URL_LIST);
    }

    @Test
    void aMillionLinesBecomeASmallPoolWithTheirExtremes() throws IOException {
        Map<Integer, String> planted = Map.of(
                1_001, line("GET /search?page=5&q=" + "long".repeat(50), 10, 1),
                200_002, line("GET /search?page=99999&q=a", 10, 1),
                300_003, line("GET /search?page=-1&q=a", 10, 1),
                400_004, line("GET /search?page=5&q=slow", 10, 9000),
                500_005, line("GET /search?page=5&q=large", 9000, 1),
                600_006, line("GET /orders/987654321/items", 10, 1),
                999_999, line("GET /rare", 10, 1));
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(folder.resolve("log"))) {
            for (int i = 0; i < 1_000_000; i++) {
                String word =
                        random.ints(8, 'a', 'z').mapToObj(Character::toString).collect(joining());
                String target = switch (i % 4) {
                    case 0 -> "/search?page=" + random.nextInt(50) + "&q=" + word;
                    case 1 -> "/orders/" + random.nextInt(100_000) + "/items";
                    case 2 -> "/blog/" + word;
                    default -> "/img/" + word + ".png";
                };
                out.write(planted.getOrDefault(i, line("GET " + target, random.nextInt(1000), random.nextInt(100))));
            }
        }
        ReadRequests reading =
                RequestFiles.survey(List.of(folder.resolve("log"))).get(0);
        assertThat(reading.count()).isEqualTo(1_000_000);
        assertThat(reading.notes()).singleElement().asString().contains("on 5 routes");
        assertThat(reading.content().requests())
                .hasSizeLessThan(50)
                .containsAll(requests(String.join("", planted.values())));
    }

    @Test
    void pathsWithoutAnyPatternStillMakeABoundedPool() {
        LogPool pool = new LogPool();
        Random random = new Random(1);
        for (int i = 0; i < 30_000; i++) {
            String path = random.ints(10, 'a', 'e')
                    .mapToObj(letter -> "/" + (char) letter)
                    .collect(joining());
            pool.add(LogLine.of(i, "GET", path, 200, new LogFigures(1, i == 77 ? 9 : 1))
                    .orElseThrow());
        }
        assertThat(pool.finish()).anyMatch(line -> line.number() == 77);
        assertThat(pool.routes()).isBetween(2, LogPool.MAX_ROUTES);
    }

    /** Each layout has the path, then a number that is no time, then the time. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "::1 - - [x] 'GET %s HTTP/1.1' 200 612 '-' 'curl' %d %d.000 [default-x-80] [] 192.0.2.9:80 612 0.002 200 abc",
                "::1 - - [x] 'GET %s HTTP/2.0' 200 612 '-' 'curl' %d 'web@docker' 'http://192.0.2.9:80' %dms",
                "[2026-01-01T00:00:00.000Z] 'GET %s HTTP/2' 200 - %d 612 %d 1 '-' 'curl' 'a-1' 'shop' '192.0.2.9:80'",
                "[2026-01-01T00:00:00.000Z] 'GET %s HTTP/1.1' 0 DC,UT %d 0 %d - '-' 'curl' 'a-1' 'shop' '192.0.2.9:80'",
                "[2026-01-01T00:00:00.000Z] 'GET %s HTTP/1.1' 200 - via_upstream - '-' %d 612 %d 1 '-' 'curl' 'a-1' 'shop' '192.0.2.9:80' inbound|80|| - - - - default",
                "{'method':'GET','x-envoy-origin-path':'%s','response_code':200,'bytes_received':%d,'duration':%d}",
                "web-1  | {'RequestMethod':'GET','RequestPath':'%s','DownstreamStatus':200,'RequestCount':%d,'Duration':%d}",
                "2026-01-01T00:00:00Z stdout F {'method':'GET','path':'%s','request_length':%d,'request_time':%d}"
            })
    void aProxysSlowestLineStaysInThePool(String layout) throws IOException {
        assertThat(pool(layout)).contains("GET /orders/5777").doesNotContain("GET /orders/5333");
    }

    @Test
    void anUnknownLayoutKeepsTheLargestOfEachNumber() throws IOException {
        assertThat(pool("::1 - - [x] 'GET %s HTTP/1.1' 200 612 '-' 'curl' %d up %d"))
                .contains("GET /orders/5777", "GET /orders/5333");
    }

    private List<String> pool(String layout) throws IOException {
        return lines(requests(IntStream.range(5000, 7000)
                .mapToObj(id -> json(layout).formatted("/orders/" + id, id == 5333 ? 9000 : 400, id == 5777 ? 99 : 2))
                .collect(joining("\n"))));
    }

    @Test
    void aListOfEntriesIsALogToo() throws IOException {
        assertThat(requests(json("[\n{'method':' GET ',\n'uri':'/a'},\n{'method':'GET','uri':'/b'}\n]")))
                .containsExactly(Request.get("/a"), Request.get("/b"));
    }
}
