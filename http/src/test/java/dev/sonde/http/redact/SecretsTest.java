package dev.sonde.http.redact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest {
    private static Request post(String type, String body) {
        return new Request("POST", "/", List.of(new Header("Content-Type", type)), Body.of(body));
    }

    private static String hidden(String type, String body) {
        return new Secrets().hide(post(type, body)).body().text().orElseThrow();
    }

    @Test
    void labelsMaskSecretsOnly() {
        assertThat(Request.get("http://u:p@h/a;jsessionid=1?author=me&api_key=2&max_tokens=3&q=\u001b")
                        .label())
                .isEqualTo("GET /a;jsessionid=***?author=me&api_key=***&max_tokens=3&q=%1B");
        assertThat(Request.get("http://u:p@h/").maskedUrl()).isEqualTo("http://***@h/");
    }

    @Test
    void hidesFieldsOfEachKindOfBody() {
        assertThat(hidden(
                        "application/json",
                        "{\"a\":\"\\\"token\\\":\", \"u\":{\"newPassword\" : \"x\\\"y\"},\"pin\":12}"))
                .isEqualTo("{\"a\":\"\\\"token\\\":\", \"u\":{\"newPassword\" : \"${SONDE_NEWPASSWORD}\"},"
                        + "\"pin\":${SONDE_PIN}}");
        assertThat(hidden("application/x-www-form-urlencoded", "user%5Bpassword%5D=x&_csrf=y&q=z"))
                .isEqualTo("user%5Bpassword%5D=${SONDE_USER_PASSWORD}&_csrf=${SONDE_CSRF}&q=z");
        assertThat(hidden(
                        "multipart/form-data", "--B\r\nContent-Disposition: form-data; name=\"pwd\"\r\n\r\nx\r\n--B--"))
                .endsWith("\r\n\r\n${SONDE_PWD}\r\n--B--");
        assertThat(hidden("text/xml", "<a><s:Password t='1'>x</s:Password><b>y</b></a>"))
                .isEqualTo("<a><s:Password t='1'>${SONDE_S_PASSWORD}</s:Password><b>y</b></a>");
    }

    @Test
    void aLargeBodyWithoutSecretsStaysAsItIs() {
        String body = "{\"text\":\"" + "a\\n".repeat(300_000) + "\"}";
        assertThat(hidden("application/json", body).equals(body)).isTrue();
    }

    @Test
    void equalSecretsShareANameAndOthersDoNot() {
        Secrets secrets = new Secrets();
        assertThat(List.of("/?token=a", "/?token=b", "/?token=a"))
                .extracting(url -> secrets.hide(Request.get(url)).url())
                .containsExactly("/?token=${SONDE_TOKEN}", "/?token=${SONDE_TOKEN__2}", "/?token=${SONDE_TOKEN}");
        Request own = Placeholders.declared(Request.get("/?token=${MINE}"));
        assertThat(secrets.hide(own)).isEqualTo(own);
        assertThat(secrets.names()).containsExactly("MINE", "SONDE_TOKEN", "SONDE_TOKEN__2");
    }

    @Test
    void valuesStayTextWhereverTheyAreFilledIn() {
        Placeholders values = new Placeholders(Map.of("V", "é\"&$1\n"));
        assertThat(values.fill(Placeholders.declared(Request.get("/?q=${V}"))).url())
                .isEqualTo("/?q=%C3%A9%22%26%241%0A");
        assertThat(values.fill(Placeholders.declared(post("application/json", "[\"${V}\"]")))
                        .body()
                        .text())
                .contains("[\"é\\\"&$1\\n\"]");
        assertThatThrownBy(() -> values.fill(Placeholders.declared(post("${V}", ""))))
                .hasMessageContaining("line break");
        assertThatThrownBy(() -> values.check(List.of(Placeholders.declared(Request.get("/${B}/${A}")))))
                .hasMessageContaining("no value for A, B");
    }
}
