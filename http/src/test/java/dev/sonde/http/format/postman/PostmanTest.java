package dev.sonde.http.format.postman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.http.files.RequestFiles;
import dev.sonde.http.files.RequestFolder;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PostmanTest extends RequestFolder {
    private Request post(String body) throws IOException {
        return requests(json(
                        "{'variable':[{'key':'v','value':'a&b'}],'item':[{'request':{'method':'POST','url':'http://h/','body':"
                                + body + "}}]}"))
                .get(0);
    }

    @Test
    void variablesReferToVariablesAndAnEnvironmentWinsInAnyOrder() throws IOException {
        Path collection = save("c", json("""
                {'variable':[{'key':'base','value':'http://{{host}}/{{{{which}}}}'},{'key':'host','value':'old'},
                  {'key':'which','value':'api'},{'key':'api','value':'v1'}],
                 'item':[{'name':'f','variable':[{'key':'api','value':'v2'}],'item':[{'request':'{{base}}/a'}]},
                  {'request':{'url':{'host':['{{base}}'],'path':['b',':id'],'variable':[{'key':'id','value':'{{$randomInt}}'}],
                    'query':[{'key':'q','value':'#1&2'},{'key':'off','value':'1','disabled':true}]}}}]}"""));
        Path environment = save(
                "e", json("{'values':[{'key':'host','value':'new:81'},{'key':'api','value':'x','enabled':false}]}"));
        for (List<Path> files : List.of(List.of(collection, environment), List.of(environment, collection))) {
            assertThat(lines(RequestFiles.read(files).requests()))
                    .containsExactly("GET http://new:81/v2/a", "GET http://new:81/v1/b/42?q=%231%262");
        }
        assertThatThrownBy(() -> RequestFiles.read(environment))
                .hasMessageContainingAll("Postman environment", "collection");
    }

    @Test
    void explainsVariablesWithoutAValue() throws IOException {
        ReadRequests reading = read(json("""
                {'variable':[{'key':'id','value':''},{'key':'loop','value':'{{loop}}{{loop}}'}],
                 'event':[{'script':{'exec':['pm.environment.set(`id`, 5)']}}],
                 'item':[{'request':{'url':'{{base}}/a/{{id}}?x=${HOME}','auth':{'type':'bearer','bearer':{'token':'{{jwt}}'}}}},
                  {'name':'endless','request':'http://h/{{loop}}'}]}"""));
        Request sent = new Placeholders(Map.of("SONDE_JWT", "t", "HOME", "no"))
                .fill(reading.content().requests().get(0));
        assertThat(sent.url()).isEqualTo("/a/1?x=${HOME}");
        assertThat(sent.header("Authorization")).contains("Bearer t");
        assertThat(String.join("\n", reading.notes()))
                .contains("{{base}} has no value", "{{id}} is set by a script", "SONDE_JWT");
        assertThat(reading.content().skipped()).singleElement().asString().contains("endless", "variables");
    }

    @Test
    void authIsInherited() throws IOException {
        assertThat(requests(json("""
                {'auth':{'type':'basic','basic':[{'key':'username','value':'a'},{'key':'password','value':'b'}]},
                 'item':[{'item':[{'request':'http://h/'}]}, {'auth':{'type':'noauth'},'item':[{'request':'http://h/'}]},
                  {'request':{'url':'http://h/','auth':{'type':'apikey','apikey':{'key':'Authorization','value':'k'}}}}]}""")))
                .extracting(request -> request.header("Authorization").orElse("none"))
                .containsExactly("Basic YTpi", "none", "k");
    }

    @Test
    void readsEveryBodyMode() throws IOException {
        save("up.txt", "content");
        Request raw = post("{'mode':'raw','raw':'[{{v}}]','options':{'raw':{'language':'json'}}}");
        assertThat(body(raw)).isEqualTo("[a&b]");
        assertThat(raw.header("Content-Type")).contains("application/json");
        assertThat(
                        body(
                                post(
                                        "{'mode':'urlencoded','urlencoded':[{'key':'k','value':'{{v}}'},{'key':'n','disabled':true}]}")))
                .isEqualTo("k=a%26b");
        assertThat(
                        body(
                                post(
                                        "{'mode':'formdata','formdata':[{'key':'k','value':'{{v}}'},{'key':'f','type':'file','src':'/Users/me/up.txt'}]}")))
                .contains("name=\"k\"\r\n\r\na&b\r\n", "filename=\"up.txt\"", "\r\n\r\ncontent\r\n");
        assertThat(body(post("{'mode':'file','file':{'src':'up.txt'}}"))).isEqualTo("content");
        assertThat(body(post("{'mode':'graphql','graphql':{'query':'{a}','variables':'{}'}}")))
                .isEqualTo(json("{'query':'{a}','variables':{}}"));
    }

    @Test
    void uploadsNoFileFromOutsideItsFolder() throws IOException {
        save("private.txt", "private");
        Files.createDirectory(folder.resolve("shared"));
        Path collection = save(
                "shared/c",
                json(
                        "{'item':[{'request':{'method':'PUT','url':'http://h/','body':{'mode':'file','file':{'src':'../private.txt'}}}}]}"));
        ReadRequests reading = RequestFiles.survey(List.of(collection)).get(0);
        assertThat(reading.content().requests().get(0).body()).isEqualTo(Body.EMPTY);
        assertThat(reading.notes()).singleElement().asString().contains("private.txt", "taken as empty");
    }
}
