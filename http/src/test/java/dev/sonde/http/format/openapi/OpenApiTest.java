package dev.sonde.http.format.openapi;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.sonde.common.json.Json;
import dev.sonde.http.files.RequestFolder;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.request.Request;
import dev.sonde.http.request.RequestSchema;
import dev.sonde.http.request.Schema;
import dev.sonde.http.request.Schema.Range;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenApiTest extends RequestFolder {
    private Request post(String schema, String components) throws IOException {
        return requests("openapi: 3.1.0\npaths: {/a: {post: {requestBody: {content: {application/json: {schema: "
                        + schema + "}}}}}}\ncomponents: {schemas: {" + components + "}}")
                .get(0);
    }

    private Schema schema(String schema) throws IOException {
        return post(schema, "").schema().body();
    }

    @Test
    void version2GivesPathsBodiesAndBounds() throws IOException {
        List<Request> requests = requests("""
                swagger: 2.0
                host: api.example.com
                basePath: /v2
                parameters:
                  id: {name: id, in: path, required: true, type: integer, minimum: 5, exclusiveMinimum: true, maximum: 9}
                paths:
                  /pets/{id}:
                    parameters: [$ref: '#/parameters/id']
                    get:
                      parameters:
                      - {name: a, in: query, type: array, minItems: 2, items: {type: integer}}
                      - {name: b, in: query, type: array, minItems: 2, collectionFormat: multi, items: {type: string, enum: [x]}}
                      - {name: c, in: query, type: array, minItems: 2, collectionFormat: pipes, items: {type: integer}}
                      - {name: d, in: query, type: integer, default: 20}
                      - {name: e, in: query, type: string, x-example: hello}
                    put:
                      parameters: [{name: pet, in: body, schema: {$ref: '#/definitions/Pet'}}]
                    post:
                      consumes: [application/x-www-form-urlencoded]
                      parameters: [{name: note, in: formData, type: string, maxLength: 3, required: true}]
                definitions:
                  Pet: {properties: {name: {type: string, example: Rex}, tag: {$ref: '#/definitions/Tag'}}}
                  Tag: {type: string, enum: [NO, SE]}
                """);
        assertThat(lines(requests))
                .containsExactly(
                        "GET /v2/pets/6?a=1,1&b=x&b=x&c=1%7C1&d=20&e=hello", "PUT /v2/pets/6", "POST /v2/pets/6");
        assertThat(body(requests.get(1))).isEqualTo(json("{'name':'Rex','tag':'NO'}"));
        assertThat(body(requests.get(2))).isEqualTo("note=sam");
        assertThat(requests.get(2).schema().body().requires("note")).isTrue();
        RequestSchema get = requests.get(0).schema();
        assertThat(get.segments().get(2).schema().range()).isEqualTo(new Range(6, 9));
        assertThat(get.query().property("other")).isEmpty();
        assertThat(List.of("1,2,3", "1", "1,x"))
                .filteredOn(get.query().property("a").orElseThrow()::isWellFormed)
                .containsExactly("1,2,3");
    }

    /** The table of style examples in the specification. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            path  # simple         # false # [a, b]       # /a,b
            path  # simple         # true  # {R: 1, G: 2} # /R=1,G=2
            path  # simple         # false # a/b c        # /a%2Fb%20c
            path  # label          # true  # [a, b]       # /.a.b
            path  # label          # false # {R: 1, G: 2} # /.R,1,G,2
            path  # matrix         # false # [a, b]       # /;c=a,b
            path  # matrix         # true  # [a, b]       # /;c=a;c=b
            path  # matrix         # true  # {R: 1, G: 2} # /;R=1;G=2
            query # form           # true  # [a, b]       # /?c=a&c=b
            query # form           # true  # {R: 1, G: 2} # /?R=1&G=2
            query # form           # false # {R: 1, G: 2} # /?c=R,1,G,2
            query # spaceDelimited # false # [a, b]       # /?c=a%20b
            query # pipeDelimited  # false # [a, b]       # /?c=a%7Cb
            query # deepObject     # true  # {R: 1, G: 2} # /?c%5BR%5D=1&c%5BG%5D=2
            """)
    void writesEachStyle(String place, String style, boolean explode, String value, String url) throws IOException {
        String yaml =
                "openapi: 3.0.0\npaths:\n  %s:\n    get: {parameters: [{name: c, in: %s, style: %s, explode: %s, example: %s}]}"
                        .formatted(place.equals("path") ? "/{c}" : "/", place, style, explode, value);
        assertThat(requests(yaml).get(0).url()).isEqualTo(url);
    }

    @Test
    void serversGiveOnlyTheirPathAndOnlyAKeyInTheQueryIsAPlaceholder() throws IOException {
        ReadRequests reading = read("""
                components:
                  securitySchemes: {key: {type: apiKey, in: query, name: api_key}, jwt: {type: http, scheme: bearer}}
                servers: [{url: 'https://{host}:8443/{base}/', variables: {host: {default: h}, base: {default: v1}}}]
                security: [jwt: []]
                paths:
                  /a: {get: &operation {parameters: [{name: day, in: query, example: 2024-02-03}]}}
                  /b: {get: {<<: *operation, security: [key: []]}}
                openapi: 3.0.3
                """);
        List<Request> requests = reading.content().requests();
        assertThat(lines(requests))
                .containsExactly("GET /v1/a?day=2024-02-03", "GET /v1/b?day=2024-02-03&api_key=${SONDE_API_KEY}");
        assertThat(requests.get(1).placeholders()).containsExactly("SONDE_API_KEY");
        assertThat(reading.notes()).anyMatch(note -> note.contains("credentials (jwt)"));
    }

    @Test
    @Timeout(60)
    void aRecursiveReferenceIsBounded() throws IOException {
        String names = IntStream.range(0, 30).mapToObj(i -> "p" + i).collect(joining(", "));
        String properties = IntStream.range(0, 30)
                .mapToObj(i -> "p" + i + ": {$ref: '#/components/schemas/S" + i + "'}")
                .collect(joining(", "));
        String everyOneHoldsAll = IntStream.range(0, 30)
                .mapToObj(i -> "S" + i + ": {required: [" + names + "], properties: {" + properties + "}}")
                .collect(joining(", "));
        assertThat(post("{$ref: '#/components/schemas/S0'}", everyOneHoldsAll)
                        .body()
                        .size())
                .isBetween(100, 100_000);

        String self = "{$ref: '#/components/schemas/N'}";
        Request tree = post(
                self,
                "N: {allOf: [" + self + "], required: [id], properties: {id: {type: integer, maximum: 7}, next: " + self
                        + "}}");
        assertThat(body(tree)).isEqualTo(json("{'id':1,'next':{'id':1}}"));
        Schema deep = tree.schema().body();
        for (int i = 0; i < 1000; i++) {
            deep = deep.property("next").orElseThrow();
        }
        assertThat(deep.property("id").orElseThrow().range().most()).isEqualTo(7);
    }

    @Test
    void referencesOutOfTheFileAreNotFollowed() throws IOException {
        Path other = save("other.yaml", "P: {name: p, in: query}\nS: {const: fromTheOtherFile}");
        ReadRequests reading = read("""
                openapi: 3.0.0
                paths:
                  /a: {get: {parameters: [$ref: 'other.yaml#/P']}}
                  /b: {get: {parameters: [{name: q, in: query, schema: {$ref: '%s#/S'}}]}}
                """.formatted(other.toUri()));
        assertThat(lines(reading.content().requests())).containsExactly("GET /b?q=sample");
        assertThat(reading.content().skipped())
                .singleElement()
                .asString()
                .contains("GET /a", "other.yaml#/P", "bundle");
        assertThat(reading.notes()).anyMatch(note -> note.contains("other.yaml#/S"));
    }

    @Test
    void version2AsksNoServerForAReference() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        AtomicInteger asked = new AtomicInteger();
        server.createContext("/", exchange -> {
            asked.incrementAndGet();
            exchange.close();
        });
        server.start();
        try {
            ReadRequests reading = read(
                    """
                    swagger: '2.0'
                    paths:
                      /a: {get: {parameters: [$ref: 'URL#/P']}}
                      /b: {put: {parameters: [{name: b, in: body, schema: {$ref: 'URL#/S'}}]}}
                      /c: {$ref: 'URL#/C'}
                      /d: {get: {parameters: [{name: odd, in: Query, type: string}]}}
                    """.replace("URL", "http://127.0.0.1:" + server.getAddress().getPort() + "/x.json"));
            assertThat(lines(reading.content().requests())).containsExactly("PUT /b", "GET /d");
            assertThat(reading.content().skipped()).hasSize(3).asString().contains("GET /a", ", /c", "parameter odd");
        } finally {
            server.stop(0);
        }
        assertThat(asked).hasValue(0);
    }

    @Test
    void allOfIsTheIntersection() throws IOException {
        Request number = post(
                "{allOf: [{type: number, exclusiveMinimum: 0, multipleOf: 4}, {type: integer, exclusiveMaximum: 50, multipleOf: 6}]}",
                "");
        assertThat(number.schema().body())
                .extracting(Schema::type, Schema::range, Schema::step)
                .containsExactly(Schema.Type.INTEGER, new Range(1, 49), 12.0);
        assertThat(body(number)).isEqualTo("12");
        assertThat(schema("{allOf: [{enum: [a, b, c]}, {enum: [c, b, d]}]}").choices())
                .containsExactly("b", "c");
        Request fraction = post("{type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}", "");
        assertThat(body(fraction)).isEqualTo("0.5");
        assertThat(List.of(0.0, 0.001, 1.0))
                .filteredOn(fraction.schema().body().range()::holds)
                .containsExactly(0.001);
        Schema object = schema(
                "{additionalProperties: false, required: [a], properties: {a: {type: [array, 'null'], uniqueItems: true,"
                        + " items: {type: integer, format: int32}}, id: {readOnly: true}}}");
        assertThat(List.of("a", "id", "other"))
                .filteredOn(name -> object.property(name).isPresent())
                .containsExactly("a");
        assertThat(object.property("a").orElseThrow().hasUniqueItems()).isTrue();
        assertThat(object.property("a").orElseThrow().item().range())
                .isEqualTo(new Range(Integer.MIN_VALUE, Integer.MAX_VALUE));
    }

    @Test
    void oneOfFollowsTheAlternativeOfTheValue() throws IOException {
        String pets = "Cat: {properties: {size: {maximum: 3}}}, Dog: {properties: {size: {maximum: 9}}}";
        String union =
                "oneOf: [$ref: '#/components/schemas/Cat', $ref: '#/components/schemas/Dog'], discriminator: {propertyName: kind}";
        assertThat(body(post("{" + union + "}", pets))).isEqualTo(json("{'kind':'Cat','size':1}"));
        Schema dog = post("{" + union + ", example: {kind: Dog, size: 5}}", pets)
                .schema()
                .body();
        assertThat(dog.property("size").orElseThrow().range().most()).isEqualTo(9);
        assertThat(schema("{oneOf: [const: a, const: b]}").choices()).containsExactly("a", "b");
        assertThat(schema("{anyOf: [type: 'null', {type: string, maxLength: 4}]}")
                        .range())
                .isEqualTo(new Range(0, 4));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "format: date",
                "format: date-time",
                "format: time",
                "format: duration",
                "format: uuid",
                "format: email",
                "format: hostname",
                "format: ipv4",
                "format: ipv6",
                "format: byte",
                "format: uri",
                "pattern: '^[A-Z]{2}-\\d{4}$'",
                "pattern: '^[x-z]+$', minLength: 40",
                "pattern: '^(?!0)\\d{3}$'"
            })
    void aGeneratedTextIsWellFormed(String demand) throws IOException {
        Request request = post("{type: string, " + demand + "}", "");
        String text = Json.EXACT.readTree(body(request)).asText();
        Schema schema = request.schema().body();
        assertThat(schema.isWellFormed(text) && schema.range().holds(text.length()))
                .as(text)
                .isTrue();
        assertThat(schema.isWellFormed(text + " ?".repeat(30_000))).isFalse();
    }

    @Test
    @Timeout(60)
    void noPatternHangsOrOverflows() throws IOException {
        String many = "a".repeat(65_536);
        assertThat(schema("{pattern: '^(a|b)*$'}").isWellFormed(many)).isTrue();
        assertThat(schema("{pattern: '^(a+)+$'}").isWellFormed(many + "!")).isFalse();
        assertThat(schema("{pattern: '^(?=a)(.*a){20}$'}").isWellFormed(many + "!"))
                .isFalse();
        assertThat(schema("{pattern: '^(?=a)(a|b)*$'}").isWellFormed(many + "!"))
                .isFalse();
        assertThat(schema("{pattern: '^((a{999}){999}){999}$'}").isWellFormed(many))
                .isFalse();
    }

    @Test
    void saysWhatIsWrongWithADescription() {
        assertThatThrownBy(() -> read("openapi: 3.0.0\npaths:\n  a: [\n"))
                .hasMessageContaining("not valid YAML at line 4");
        assertThatThrownBy(() -> read("openapi: 4.0.0")).hasMessageContaining("version 4.0.0");
        assertThatThrownBy(() -> read("openapi: 3.0.0\na: &a [*a]")).hasMessageContaining("aliases");
        assertThatThrownBy(() -> post("{minLength: 2000000000}", "")).hasMessageContaining("larger than 1 MB");
    }
}
