package dev.sonde.http.format.har;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sonde.common.InputException;
import dev.sonde.http.files.RequestFiles;
import dev.sonde.http.format.RequestFile;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HarReaderTest {
    private static final Path SAMPLES = Path.of("../../shared/samples");

    @TempDir
    Path folder;

    /** Single quotes stand for double ones. */
    private RequestFile read(String json) throws IOException {
        return RequestFiles.read(Files.writeString(folder.resolve("file"), json.replace('\'', '"')));
    }

    private Request post(String fields) throws IOException {
        return read("{'log':{'entries':[{'request':{'method':'POST','url':'http://h/'," + fields + "}}]}}")
                .requests()
                .get(0);
    }

    @Test
    void publicSamplesGiveTheirCounts() throws IOException {
        assumeTrue(Files.isDirectory(SAMPLES), "the shared samples are not beside the project");
        List<String[]> rows = Files.readAllLines(SAMPLES.resolve("SOURCES.tsv")).stream()
                .filter(line -> line.startsWith("har/"))
                .map(line -> line.split("\t", -1))
                .toList();
        assertThat(rows).isNotEmpty();
        for (String[] row : rows) {
            RequestFile file = RequestFiles.read(SAMPLES.resolve(row[0]));
            assertThat(row[5]).startsWith("entries=" + file.requests().size() + ";");
            assertThat(file.skipped()).isEmpty();
            Pattern.compile("([A-Z]+)=(\\d+)")
                    .matcher(row[5])
                    .results()
                    .forEach(count -> assertThat(file.requests())
                            .filteredOn(request -> request.method().equals(count.group(1)))
                            .hasSize(Integer.parseInt(count.group(2))));
        }
    }

    @Test
    void aByteOrderMarkAndPseudoHeadersDoNoHarm() throws IOException {
        RequestFile file = read("""
                \uFEFF{'log':{'entries':[{'request':{'method':'GET','url':'https://h/a#x','headers':[
                  {'name':':authority','value':'h'},{'name':'Host','value':'h'},{'name':'te','value':'trailers'},
                  {'name':'If-None-Match','value':'1'},{'name':'accept','value':'*/*'}],
                  'cookies':[{'name':'a','value':'1'},{'name':'b','value':'2'}]}},
                 {'request':{'method':'GET','url':'data:image/png;base64,AA'}}, {}]}}""");
        assertThat(file.requests())
                .containsExactly(new Request(
                        "GET",
                        "https://h/a",
                        List.of(new Header("accept", "*/*"), new Header("Cookie", "a=1; b=2")),
                        Body.EMPTY));
        assertThat(file.skipped())
                .extracting(skipped -> skipped.where().replaceAll(".*, ", ""))
                .containsExactly("entry 2", "entry 3");
    }

    @Test
    void buildsBodiesFromParams() throws IOException {
        Request form = post("'postData':{'params':[{'name':'q','value':'a&b é'},{'name':'n'}]}");
        assertThat(form.body().text()).contains("q=a%26b%20%C3%A9&n=");
        assertThat(form.header("content-type")).contains("application/x-www-form-urlencoded");
        Request upload = post("'postData':{'mimeType':'multipart/form-data; boundary=B',"
                + "'params':[{'name':'f','fileName':'x.txt','contentType':'text/plain','value':'hi'}]}");
        assertThat(upload.body().text())
                .contains(String.join(
                        "\r\n",
                        "--B",
                        "Content-Disposition: form-data; name=\"f\"; filename=\"x.txt\"",
                        "Content-Type: text/plain",
                        "",
                        "hi",
                        "--B--",
                        ""));
    }

    @Test
    void readsBinaryBodies() throws IOException {
        assertThat(post("'postData':{'text':'/wA=','encoding':'base64'}").body().bytes())
                .containsExactly(-1, 0);
        String body = "'postData':{'text':'ÿa'},'headers':[{'name':'Content-Length','value':";
        assertThat(post(body + "'2'}]").body().bytes()).containsExactly(-1, 'a');
        assertThat(post(body + "'3'}]").body().text()).contains("ÿa");
    }

    @Test
    void recordedTextNeverReadsTheEnvironment() throws IOException {
        Request request = post("'postData':{'text':'${HOME}'}");
        assertThat(new Placeholders(Map.of("HOME", "x")).fill(request).body().text())
                .contains("${HOME}");
    }

    @Test
    void namesWhatIsWrongWithAFile() {
        assertThatThrownBy(() -> read("{'log':\n{'entries':[{"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("line 2");
        assertThatThrownBy(() -> read("{'log':{}}")).hasMessageContaining("not a HAR file");
        assertThatThrownBy(() -> read("{'log':{'_sonde':{'format':2},'entries':[]}}"))
                .hasMessageContaining("format 2");
        assertThatThrownBy(() -> read("{'a':".repeat(100_000))).isInstanceOf(InputException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Fiddler      | -1 | a%40example.com | a%40example.com
            Fiddler      | -1 | a+b%26c         | a+b%26c
            Fiddler      | -1 | a@example.com   | a%40example.com
            Fiddler      | -1 | +4930           | %2B4930
            Fiddler      |  5 | a+b             | a+b
            WebInspector | -1 | a+b             | a+b
            Firefox      | -1 | 100%            | 100%25
            Firefox      | -1 | /next?to=a%40b  | %2Fnext%3Fto%3Da%2540b
            Firefox      |  9 | a%40b           | a%2540b
            """)
    void paramsAreEncodedOnce(String creator, int bodySize, String value, String sent) throws IOException {
        RequestFile file = read("{'log':{'creator':{'name':'" + creator + "'},'entries':[{'request':{'method':'POST',"
                + "'url':'http://h/','bodySize':" + bodySize + ",'postData':{'params':[{'name':'q','value':'" + value
                + "'}]}}}]}}");
        assertThat(file.requests().get(0).body().text()).contains("q=" + sent);
    }
}
