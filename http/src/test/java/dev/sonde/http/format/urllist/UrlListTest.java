package dev.sonde.http.format.urllist;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.InputException;
import dev.sonde.http.files.RequestFiles;
import dev.sonde.http.format.RequestFile;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UrlListTest {
    @TempDir
    Path folder;

    private RequestFile read(String text) throws IOException {
        return RequestFiles.read(Files.writeString(folder.resolve("list"), text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/a?x=1\nPOST /b\n/c\n",
                "\uFEFF/a?x=1\r\nPOST /b\r\n/c",
                "/a?x=1\rPOST /b\r/c\r",
                "# title\n\n  get\t/a?x=1 HTTP/1.1 \n\npost /b  # why\n\n// note\nGET\u00a0/c#top\n\n",
                "\"/a?x=1\"\n\"POST /b\"\n\"/c\"\n",
                "GET /a\n  ?x=1\n###\nPOST /b\n\n### next\n/c"
            })
    void spellingsOfOneListGiveTheSameRequests(String text) throws IOException {
        assertThat(read(text))
                .isEqualTo(new RequestFile(
                        List.of(Request.get("/a?x=1"), Request.of("POST", "/b"), Request.get("/c")), List.of()));
    }

    @Test
    void junkIsListedAndTheRestIsRead() throws IOException {
        RequestFile file = read("My URLs\nhttp://localhost:1/a\nftp://x/y\nlocalhost:1/b\nPOST /c\noops\n/d\n");
        assertThat(file.requests())
                .containsExactly(
                        Request.get("http://localhost:1/a"),
                        Request.get("http://localhost:1/b"),
                        Request.of("POST", "/c"),
                        Request.get("/d"));
        assertThat(file.skipped())
                .extracting(skipped -> skipped.where().replaceAll(".*:", ""))
                .containsExactly("1", "3", "6");
    }

    @Test
    void readsHeadersAndBodies() throws IOException {
        Files.write(folder.resolve("blob"), new byte[] {-1, '$', '{', 'A', '}'});
        List<Request> requests = read("""
                POST /json
                Content-Type: application/json
                Content-Length: 1
                Authorization: Bearer ${TOKEN}

                {"a":

                 "é"}

                # the next one
                GET /between
                PUT /text
                Content-Type: text/markdown

                # Title

                GET /in-the-text
                ###
                POST /form
                Content-Type: application/x-www-form-urlencoded

                a=1
                &b=2
                ###
                PUT /file

                < blob
                """).requests();
        assertThat(requests)
                .extracting(Request::label)
                .containsExactly("POST /json", "GET /between", "PUT /text", "POST /form", "PUT /file");
        assertThat(requests.get(0).headers()).extracting(Header::name).containsExactly("Content-Type", "Authorization");
        assertThat(requests.get(0).body().text()).contains("{\"a\":\n\n \"é\"}");
        assertThat(requests.get(0).placeholders()).containsExactly("TOKEN");
        assertThat(requests.get(2).body().text()).contains("# Title\n\nGET /in-the-text");
        assertThat(requests.get(3).body().text()).contains("a=1&b=2");
        assertThat(requests.get(4).body().bytes()).containsExactly(-1, '$', '{', 'A', '}');
        assertThat(requests.get(4).placeholders()).isEmpty();
    }

    @Test
    void aMissingBodyFileSkipsItsRequest() throws IOException {
        RequestFile file = read("POST /a\n\n< nowhere\n###\n/b");
        assertThat(file.requests()).containsExactly(Request.get("/b"));
        assertThat(file.skipped().get(0).why()).contains("nowhere");
    }

    @Test
    void spacesAfterABodyAreNotPartOfIt() throws IOException {
        assertThat(read("POST /a \n \n{} \n").requests().get(0).body().text()).contains("{}");
    }

    @Test
    void readsGzip() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("z")))) {
            out.write("/a\n".getBytes(UTF_8));
        }
        assertThat(RequestFiles.read(folder.resolve("z")).requests()).containsExactly(Request.get("/a"));
    }

    @Test
    void saysWhyAFileGivesNothing() throws IOException {
        assertThatThrownBy(() -> read("hello\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("holds no request", "list:1");
        Path wide = Files.writeString(folder.resolve("wide"), "/a\n", UTF_16LE);
        assertThatThrownBy(() -> RequestFiles.read(wide)).hasMessageContaining("Save the file as UTF-8");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/a?x=1,2\t10\nPOST\t/b\t20\tslow\n\"/c\"\t30",
                "/a?x=1,2,10\nPOST /b,20\n/c,1.5\n",
                "/a?x=1,2;10;0,5\nPOST /b;20;1,5\n/c;;\n",
                "\"/a?x=1,2\",10\nPOST /b, the second\n/c,third",
                "/a?x=1,2,n/a\nPOST /b,\"2,000\"\n/c,#DIV/0!",
                "/a?x=1,2,1.0E+01\nPOST /b,2.0E+03\n/c,3.0E+00",
                "url,hits\n\"/a?x=1,2\",10\nPOST /b,20\n/c\n",
                "sep=;\nTop pages, by URL;;\n\nHits;HTTP Method;Request URL\n1;get;/a?x=1,2\n;;\n2;POST;/b\n3;;/c\n",
                "Page\tPATH\tmethod\tquery\r\nHome\t/a\tGET\tx=1,2\r\nPage\tPATH\tmethod\tquery\r\nB\t/b\tPOST\t-\r\nC\t/c\t\t\r\n",
                "\"Verb\", \"Page path\", \"Note\"\n\"GET\", \"/a?x=1,2\", \"two\n/lines\"\nPOST, /b,\nGET, /c,"
            })
    void aTableGivesItsUrlsAlone(String text) throws IOException {
        assertThat(read(text))
                .isEqualTo(new RequestFile(
                        List.of(Request.get("/a?x=1,2"), Request.of("POST", "/b"), Request.get("/c")), List.of()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/items?ids=1,2",
                "/items?ids=1,2\n/map/52.5,13.4",
                "/tags/java,8\n/about",
                "/tags/red,green\n/sort?by=name,asc",
                "/a;v=1\n/b;jsessionid=2",
                "/image/w_100,h_50/a.png"
            })
    void commasAndSemicolonsStayInAUrl(String text) throws IOException {
        assertThat(read(text).requests())
                .isEqualTo(text.lines().map(Request::get).toList());
    }

    @Test
    void whatMayBeAColumnIsNamed() throws IOException {
        Path list = Files.writeString(folder.resolve("list"), "/orders/7,10\n/orders/8,20\n");
        assertThat(RequestFiles.survey(List.of(list)).get(0).notes()).asString().contains("add a header");
        RequestFile table = read("url,hits\n/a,1\n/b?x=1,2,3\n");
        assertThat(table.requests()).containsExactly(Request.get("/a"));
        assertThat(table.skipped()).singleElement().asString().contains("list:3", "3 columns", "quotes");
    }

    @Test
    void aTableMayHoldBodies() throws IOException {
        Request request = read("method,url,Content-Type,body\nPUT,/a,application/json,\"{\"\"n\"\":1}\"")
                .requests()
                .get(0);
        assertThat(request.body().text()).contains("{\"n\":1}");
        assertThat(request.header("Content-Type")).contains("application/json");
    }
}
