package dev.sonde.http.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A request of a HAR file with the answer that it got then. */
record RecordedExchange(Request request, JsonNode response) {

    /** Made anew each time, so that a long recording's parsed pages do not pile up. */
    HttpAnswer answer() {
        List<Header> headers = new ArrayList<>();
        for (JsonNode header : response.path("headers")) {
            // Firefox joins the lines of Set-Cookie.
            header.path("value")
                    .asText()
                    .lines()
                    .forEach(line -> headers.add(new Header(header.path("name").asText(), line)));
        }
        for (JsonNode cookie : response.path("cookies")) {
            headers.add(new Header(
                    "Set-Cookie",
                    cookie.path("name").asText() + "=" + cookie.path("value").asText()));
        }
        if (!response.path("redirectURL").asText("").isEmpty()) {
            headers.add(new Header("Location", response.path("redirectURL").asText()));
        }
        return new HttpAnswer(response.path("status").asInt(), headers, this::text);
    }

    String path() {
        return SessionNames.pathOf(request.url());
    }

    private String text() {
        JsonNode content = response.path("content");
        String text = content.path("text").asText("");
        if (content.path("mimeType").asText("").matches("(?i)(image|font|audio|video)/.*|text/css.*|.*script.*")) {
            return "";
        }
        if (content.path("encoding").asText("").equalsIgnoreCase("base64")) {
            try {
                text = new String(Base64.getMimeDecoder().decode(text), UTF_8);
            } catch (IllegalArgumentException notBase64) {
                return "";
            }
        }
        return text.substring(0, Math.min(text.length(), HttpAnswer.MAX_BYTES));
    }
}
