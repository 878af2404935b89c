package dev.sonde.agent.framework;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class SpringMvcTest {
    public record Request(Map<String, Object> attributes) {
        public Object getAttribute(String name) {
            return attributes.get(name.replace("org.springframework.web.servlet.HandlerMapping.", ""));
        }
    }

    private static String template(Map<String, Object> attributes) {
        return new SpringMvc().template(new Request(attributes), null);
    }

    @Test
    void thePathThatADefaultHandlerGivesIsNoTemplate() {
        assertThat(template(Map.of("bestMatchingPattern", "/users/ada", "pathWithinHandlerMapping", "/users/ada")))
                .isNull();
        assertThat(template(Map.of(
                        "bestMatchingPattern",
                        "/users",
                        "pathWithinHandlerMapping",
                        "/users",
                        "uriTemplateVariables",
                        Map.of())))
                .isEqualTo("/users");
    }
}
