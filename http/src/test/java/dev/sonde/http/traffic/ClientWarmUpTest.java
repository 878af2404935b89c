package dev.sonde.http.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ClientWarmUpTest {
    @Test
    void answersOneRequestOnLoopback() {
        HttpClient http =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
        List<String> answers = new CopyOnWriteArrayList<>();
        ClientWarmUp.run(
                address -> http.sendAsync(HttpRequest.newBuilder(address).build(), BodyHandlers.ofString())
                        .thenAccept(response -> answers.add(address.getHost() + " " + response.body())));
        assertThat(answers).containsExactly("127.0.0.1 ok");
    }
}
