package dev.sonde.http.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.files.RequestFolder;
import dev.sonde.http.replay.KeptSecrets;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.replay.SavedRequest;
import dev.sonde.http.replay.SecretStore;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RestoredSecretsTest extends RequestFolder {
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");
    private static final Origin HERE = Origin.parse("localhost:8080");

    private SecretStore store() {
        return SecretStore.of(Map.of("XDG_STATE_HOME", folder.toString()));
    }

    private Path keep(String name, List<Request> requests, Instant now) throws IOException {
        SavedInput input = new SavedInput(
                List.of(requests.stream().map(SavedRequest::notSent).toList()));
        Path file = folder.resolve(name);
        input.write(file, now);
        store().keep(file, input.secrets(HERE, Map.of()), now);
        return file;
    }

    private List<Request> restored(Path file, Map<String, String> environment) {
        KeptSecrets kept = store().find(file, NOW).orElseThrow();
        return kept.restore(SavedInput.read(file).input(), environment)
                .requests()
                .get(0);
    }

    @Test
    void theEnvironmentComesFirstAndAnInputsOwnPlaceholdersStay() throws IOException {
        Request own = Placeholders.declared(
                Request.get("/b?x=${SONDE_TOKEN}").withHeaders(List.of(new Header("Cookie", "a=literal; b=${B}"))));
        Path file = keep("a.har", List.of(Request.get("/a?token=one&sig=two"), own), NOW);
        List<Request> requests = restored(file, Map.of("SONDE_SIG", "three"));
        assertThat(requests.get(0).url()).isEqualTo("/a?token=one&sig=${SONDE_SIG}");
        assertThat(requests.get(1)).isEqualTo(own);
    }

    @Test
    void secretsAreForOneInputAndOneHostAndExpire() throws IOException {
        Path file = keep("a.har", List.of(Request.get("/a?token=one")), NOW);
        KeptSecrets kept = store().find(file, NOW).orElseThrow();
        assertThat(kept.areFor(Origin.parse("127.0.0.1:9"))).isTrue();
        assertThat(kept.areFor(Origin.parse("shop.invalid"))).isFalse();
        assertThat(store().find(save("b.har", Files.readString(file).replace("/a?", "/b?")), NOW))
                .isEmpty();

        Path notes = Files.writeString(store().folder().resolve("notes"), "mine");
        keep(
                "c.har",
                List.of(Request.get("/c?token=two")),
                Instant.now().plus(SecretStore.KEPT_UNUSED.multipliedBy(2)));
        assertThat(store().find(file, NOW)).isEmpty();
        assertThat(notes).exists();
    }

    @Test
    void aSeedGetsStandInsOfTheSameForm() {
        String seed = json("{'password':'hu\\'nter2','pin':1234,'id':'0f3a9c1be27d4856a0c3f19e7b2d6a48','q':'a'}");
        assertThat(body(new StandIns().putInto(Request.of("POST", "/").withBody(Body.of(seed)))))
                .doesNotContain("nter2", "1234", "0f3a")
                .matches(
                        "\\{\"password\":\"\\w\\w\\\\\"\\w{5}\",\"pin\":\\d{4},\"id\":\"\\p{XDigit}{32}\",\"q\":\"a\"}");
    }
}
