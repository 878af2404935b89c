package dev.sonde.search.value;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.request.Schema;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RequestValuesTest {
    private static Request post(String type, String body) {
        return new Request("POST", "/orders/7", List.of(new Header("Content-Type", type)), Body.of(body), Set.of("ID"));
    }

    private static List<String> names(Request request) {
        return new RequestValues(request).fields().stream().map(Field::name).toList();
    }

    private static Optional<Request> set(Request request, String name, JsonNode value) {
        RequestValues document = new RequestValues(request);
        return document.edit(document.fields().get(names(request).indexOf(name)), old -> value);
    }

    @Test
    void anOpaqueBodyHasNoValuesThoughItIsValidText() {
        assertThat(names(post("text/plain", "\nabc"))).containsExactly("body");
        assertThat(names(post("application/octet-stream", "\n\3abc"))).isEmpty();
        assertThat(names(post("application/x-protobuf", "\n\3abc"))).isEmpty();
        assertThat(names(post("application/grpc", "\0\0\0\0\5\n\3abc"))).isEmpty();
    }

    @Test
    void aValueStaysTextAndItsNeighboursKeepTheirSpelling() {
        Request request = Request.get("/v2/items/17?sort=a+b%2c&q=x&flag&token=s3");

        assertThat(names(request)).containsExactly("path segment 3", "sort", "q");
        assertThat(set(request, "q", TextNode.valueOf("&admin=1#\n"))
                        .orElseThrow()
                        .url())
                .isEqualTo("/v2/items/17?sort=a+b%2c&q=%26admin%3D1%23%0A&flag&token=s3");
        assertThat(set(request, "q", Field.REMOVED).orElseThrow().url())
                .isEqualTo("/v2/items/17?sort=a+b%2c&flag&token=s3");
        for (String elsewhere : List.of("..", "", "a/b", "..;x")) {
            assertThat(set(request, "path segment 3", TextNode.valueOf(elsewhere)))
                    .isEmpty();
        }
    }

    @Test
    void credentialsPlaceholdersAndTheAimOfAWriteAreNoFields() {
        assertThat(names(post(
                        "application/x-www-form-urlencoded", "_csrf=1&password=p&_method=put&order=${ID}&note=hi")))
                .containsExactly("note");
        assertThat(names(post("application/xml", "<a><password>p</password></a>")))
                .isEmpty();
        assertThat(names(Request.of("DELETE", "/orders/7?limit=1"))).isEmpty();

        Request json =
                post("application/json", "{\"login\":{\"apiKey\":\"k\",\"id\":\"${ID}\"},\"lines\":[{\"n\":1.50}]}");
        assertThat(names(json)).containsExactly("body", "login", "lines", "lines[]", "lines[].n");
        assertThat(set(json, "login", Field.REMOVED)).isEmpty();
        assertThat(set(json, "login", TextNode.valueOf("a"))).isEmpty();
        assertThat(set(json, "lines", Field.REMOVED).orElseThrow().body().text().orElseThrow())
                .isEqualTo("{\"login\":{\"apiKey\":\"k\",\"id\":\"${ID}\"}}");
        assertThat(Excerpt.of(json)).doesNotContain("\"k\"").contains("1.50");
    }

    @Test
    void aWriteKeepsTheIdsThatItNames() {
        Request form = post("application/x-www-form-urlencoded", "orderId=7&user_id=3&ids[]=1&paid=1&grid=2")
                .withUrl("/delete?id=5");
        assertThat(names(form)).containsExactly("paid", "grid");
        assertThat(names(Request.get("/show?id=5"))).containsExactly("id");

        Request json = post("application/json", "{\"_method\":\"PUT\",\"lines\":[{\"id\":4,\"n\":1}]}");
        assertThat(names(json)).containsExactly("body", "lines", "lines[]", "lines[].n");
        assertThat(set(json, "lines[]", JsonValues.parse("{\"id\":5}").orElseThrow()))
                .isEmpty();
        assertThat(set(json, "lines[]", Field.REMOVED)).isPresent();
    }

    @Test
    void routesFoldValuesButNotNamesWithADigit() {
        assertThat(Dimension.route(Request.get("/v2/s3/oauth2/17/-1/a%20b/9f8e7d6c-1?q=1")))
                .isEqualTo("GET /v2/s3/oauth2/*/*/*/*");
        assertThat(JsonValues.parse("[1e9999999]")).isEmpty();
    }

    @Test
    void textGrowsByItsRunsAndKeepsItsShape() {
        assertThat(RepeatedText.of("x[[[[[a]]]]]").resized(22)).isEqualTo("x" + "[".repeat(10) + "a" + "]".repeat(10));
        assertThat(RepeatedText.of("a < b ".repeat(9)).pieces()).containsExactly(new RepeatedText.Piece("a < b ", 9));
        assertThat(RepeatedText.of("plain").resized(12)).isEqualTo("plainplainpl");
        assertThat(Excerpt.of(Request.get("/?q=" + "ab".repeat(50) + "!"))).isEqualTo("q = \"ab\" x 50 + \"!\"");
    }

    @Test
    void nestingRepeatsTheValuesOwnLevels() {
        JsonNode tree = JsonValues.parse("{\"id\":1,\"parts\":[{\"id\":2}]}").orElseThrow();

        assertThat(Extent.DEPTH.resize(tree, 5, Schema.ANY))
                .hasToString("{\"id\":1,\"parts\":[{\"id\":1,\"parts\":[{\"id\":2}]}]}");
        assertThat(Extent.DEPTH.resize(tree, 2, Schema.ANY)).hasToString("{\"id\":1,\"parts\":[]}");
        assertThat(JsonValues.depth(Extent.DEPTH.resize(tree, 100_000, Schema.ANY)))
                .isLessThanOrEqualTo(JsonValues.MAX_DEPTH);
    }

    @Test
    void evenWithWritesAllowedNoChangeIsAimedAtAnotherRecordOrInvented() {
        assertThat(new RequestValues(Request.get("/orders/7/delete")).fields()).isEmpty();
        assertThat(new RequestValues(Request.get("/orders?action=cancel&order=7")).fields())
                .isEmpty();
        RequestValues read = new RequestValues(Request.get("/orders?mode=list"));
        assertThat(read.edit(read.fields().get(0), value -> TextNode.valueOf("delete")))
                .isEmpty();
        assertThat(read.edit(read.fields().get(0), value -> TextNode.valueOf("grid")))
                .isPresent();
    }
}
