package dev.sonde.http.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SessionValuesTest {
    private static final Map<String, String> ENVIRONMENT =
            Map.of("USER", "root", "USER_1", "ann", "USER_2", "bob", "KEY", "k");

    private static Request written(String url, String body, Header... headers) {
        return Placeholders.declared(new Request("POST", url, List.of(headers), Body.of(body)));
    }

    private static HttpAnswer page(String text) {
        return new HttpAnswer(200, List.of(new Header("Set-Cookie", "cart=a%3Db; Path=/")), () -> text);
    }

    @Test
    void usersTakeNumberedVariablesInTurnAndHeadersReplaceRecordedOnes() {
        SessionPlan plan = new SessionPlan(
                List.of(), List.of(), List.of(), List.of(new Header("X-Key", "${KEY}")), Optional.empty(), false);
        Request request = written("/${USER}", "", new Header("x-key", "old"));
        List<Request> sent = List.of(0, 1, 2).stream()
                .map(user -> new SessionValues(new UserVariables(ENVIRONMENT, plan), user).fill(request, Map.of()))
                .toList();
        assertThat(sent).extracting(Request::url).containsExactly("/ann", "/bob", "/ann");
        assertThat(sent.get(0).headers()).containsExactly(new Header("X-Key", "k"));
    }

    @Test
    void aTokenIsEscapedForItsPlaceAndLeavesAChosenVariableAlone() {
        SessionValues sessionValues = new SessionValues(new UserVariables(ENVIRONMENT, SessionPlan.NONE), 0);
        sessionValues.notice(
                Request.get("/"), List.of(page("<input name=authenticity_token value='a+b/&quot;&amp;'>")));
        Request form = sessionValues.fill(
                written("/", "q=1&authenticity_token=old", new Header("X-CSRF-Token", "${KEY}")), Map.of());
        assertThat(form.body().text()).contains("q=1&authenticity_token=a%2Bb%2F%22%26");
        assertThat(form.header("X-CSRF-Token")).contains("k");
        assertThat(sessionValues
                        .fill(written("/", "{\"csrfToken\":\"old\"}"), Map.of())
                        .body()
                        .text())
                .contains("{\"csrfToken\":\"a+b/\\\"&\"}");
    }

    @Test
    void extractorsReadPagesCookiesAndJson() {
        HttpAnswer page = page("<input name=state value=s1><a class=next href=/p/2>More</a>");
        assertThat(new Extractor("field:state").from(page)).contains("s1");
        assertThat(new Extractor("css:a.next@href").from(page)).contains("/p/2");
        assertThat(new Extractor("CSS: a.next").from(page)).contains("More");
        assertThat(new Extractor("cookie:cart").from(page)).contains("a=b");
        assertThat(new Extractor("json:$.id").from(page)).isEmpty();
        assertThat(new Extractor("json:items[1]['a.b']").from(page("{\"items\":[0,{\"a.b\":7}]}")))
                .contains("7");
        assertThat(new Extractor("json:id").from(page("{\"id\":\"a\\r\\nInjected: 1\"}")))
                .isEmpty();
    }
}
