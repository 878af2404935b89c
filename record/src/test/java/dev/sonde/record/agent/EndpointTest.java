package dev.sonde.record.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
    @ParameterizedTest
    @ValueSource(strings = {"7070", ":7070", " 127.0.0.1:7070 ", "http://127.0.0.1:7070/", "TCP://127.0.0.1:7070"})
    void readsAPortAsItIsTyped(String typed) {
        assertThat(Endpoint.ofPort(typed, "token")).hasToString("127.0.0.1:7070");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "127.0.0.1", "127.0.0.1:0", "127.0.0.1:70000", "127.0.0.1:7070/path"})
    void refusesAnythingElse(String typed) {
        assertThatThrownBy(() -> Endpoint.ofPort(typed, "token")).hasMessageContaining("takes HOST:PORT");
    }
}
