package dev.sonde.http.format.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.files.RequestFolder;
import dev.sonde.http.format.RequestFile;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Values are sent as they are written, and no operation vanishes. */
class OpenApiSpellingTest extends RequestFolder {
    @ParameterizedTest
    @ValueSource(
            strings = {"1.10", "1e3", "2.50E+2", "-0", "0x1F", "010", "yes", "True", "2024-01-05", "12:30", "1_000"})
    void aStringIsSentAsWritten(String text) throws IOException {
        String sent = Url.encode(text);
        Request request = requests("""
                        openapi: 3.0.3
                        components: {schemas: {S: {type: string}}}
                        paths:
                          /a:
                            post:
                              parameters:
                                - {name: a, in: query, schema: {$ref: '#/components/schemas/S'}, example: VALUE}
                                - {name: b, in: query, schema: {type: string, enum: [VALUE]}}
                              requestBody:
                                content:
                                  application/json:
                                    schema: {properties: {v: {type: array, items: {$ref: '#/components/schemas/S'}}}}
                                    example: {v: [VALUE]}
                        """.replace("VALUE", text)).get(0);
        assertThat(request.url()).isEqualTo("/a?a=" + sent + "&b=" + sent);
        assertThat(body(request)).isEqualTo("{\"v\":[\"" + text + "\"]}");
        assertThat(lines(requests("""
                        swagger: 2.0
                        paths: {/a: {get: {parameters: [{name: a, in: query, type: string, default: VALUE}]}}}
                        """.replace("VALUE", text)))).containsExactly("GET /a?a=" + sent);
    }

    @Test
    void aNumberOrABooleanIsSentAsOne() throws IOException {
        assertThat(body(requests("""
                                openapi: 3.1.0
                                paths:
                                  /a:
                                    post:
                                      requestBody:
                                        content:
                                          application/json:
                                            schema:
                                              properties:
                                                a: {type: integer, example: 0x1F}
                                                b: {type: integer, example: 010}
                                                c: {type: number, example: 12345678901234567.89}
                                                d: {type: boolean, example: yes}
                                """).get(0))).isEqualTo(json("{'a':31,'b':10,'c':12345678901234567.89,'d':true}"));
    }

    @Test
    void everyOperationIsReadOrListed() throws IOException {
        RequestFile read = read("""
                        openapi: 3.2.0
                        components: {pathItems: {P: {get: {}}}}
                        paths:
                          /a:
                            query: {}
                            additionalOperations: {COPY: {}}
                            gte: {}
                            x-amazon-apigateway-any-method: {responses: {}}
                          /b:
                            $ref: '#/components/pathItems/P'
                            post: {callbacks: {done: {}}}
                          /c:
                            get:
                              parameters:
                                - name: all
                                  in: querystring
                                  content:
                                    application/x-www-form-urlencoded: {examples: {one: {dataValue: {q: a b, n: 2}}}}
                        """).content();
        assertThat(lines(read.requests()))
                .containsExactly("QUERY /a", "COPY /a", "GET /b", "POST /b", "GET /c?q=a%20b&n=2");
        assertThat(read.skipped())
                .extracting(skipped -> skipped.where().replaceFirst(".*?, ", ""))
                .containsExactly("gte /a", "x-amazon-apigateway-any-method /a", "callback done of POST /b");
        assertThat(read("swagger: '2.0'\npaths: {/a: {get: {}, copy: {}}}")
                        .content()
                        .skipped())
                .hasSize(1);
    }

    @Test
    void aPostmanRequestThatChangesARecordWhoseIdAScriptSetsIsNotSent() throws IOException {
        RequestFile read = read(json("""
                        {'event':[{'script':{'exec':['pm.environment.set(`id`, 5)']}}],
                         'item':[{'name':'a','request':{'method':'DELETE','url':'http://h/a/{{id}}'}},
                          {'name':'b','request':{'url':'http://h/a/{{id}}/cancel'}},
                          {'name':'c','request':{'method':'PUT','url':'http://h/a/:id'}},
                          {'name':'d','request':{'url':'http://h/a/{{id}}'}}]}
                        """)).content();
        assertThat(lines(read.requests())).containsExactly("GET http://h/a/1");
        assertThat(read.skipped()).hasSize(3);
    }
}
