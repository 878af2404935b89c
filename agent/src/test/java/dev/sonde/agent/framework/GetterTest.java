package dev.sonde.agent.framework;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GetterTest {
    private static class Base {
        @SuppressWarnings("UnusedVariable") // Read by its name.
        private final Map<String, String> headers = Map.of("a", "b");
    }

    private static final class Request extends Base {}

    @Test
    void readsFieldsAndTheMethodsOfClassesThatTheirModuleHides() {
        assertThat(Getter.byName("headers", "get").get(new Request(), "a")).isEqualTo("b");
        assertThat(Getter.of("size").number(List.of(1, 2))).isEqualTo(2);
    }

    @Test
    void givesNothingWhereAStepIsMissing() {
        assertThat(Getter.of("headers", "absent", "size").get(new Request())).isNull();
        assertThat(Getter.of("size").number(new Request())).isEqualTo(-1);
        assertThat(Getter.of("size").text(null)).isNull();
    }
}
