package dev.sonde.agent.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.budget.HeapBudget;
import org.junit.jupiter.api.Test;

class RouteWordsTest {
    private final RouteWords words = new RouteWords(HeapBudget.of(1000));

    @Test
    void onlyDeclaredWordsAndKnownMethodsStay() {
        words.declare("/users/{user}/orders");
        words.declare("PURGE /cache");

        assertThat(words.mask("GET /users/ada/orders/x")).isEqualTo("GET /users/{id}/orders/{id}");
        assertThat(words.mask("GET /users/{user}/**")).isEqualTo("GET /users/{user}/**");
        assertThat(words.mask("PURGE /cache")).isEqualTo("PURGE /cache");
        assertThat(words.mask("ADA /lovelace")).isEqualTo("OTHER /{id}");
        assertThat(words.mask("GET /")).isEqualTo("GET /");
        assertThat(words.mask("gRPC shop.Cart/Add")).isEqualTo("gRPC shop.Cart/Add");
    }

    @Test
    void aWordIsHiddenEachTimeUntilItIsDeclared() {
        assertThat(words.mask("GET /cart")).isEqualTo("GET /{id}");
        assertThat(words.mask("GET /cart")).isEqualTo("GET /{id}");
        words.declare("/cart");

        assertThat(words.mask("GET /cart")).isEqualTo("GET /cart");
    }

    @Test
    void aWordWithoutRoomStaysHidden() {
        words.declare("w".repeat(1000));

        assertThat(words.mask("GET /" + "w".repeat(1000))).isEqualTo("GET /{id}");
        assertThat(words.isFull()).isTrue();
    }
}
