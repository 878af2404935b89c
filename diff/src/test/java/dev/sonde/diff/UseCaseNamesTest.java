package dev.sonde.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class UseCaseNamesTest {
    private static Map<String, String> fromPaths(Set<String> before, Set<String> after) {
        return UseCaseNames.paired(before, after, before);
    }

    @Test
    void variablesPairWhateverTheirNames() {
        assertThat(fromPaths(
                        Set.of(
                                "GET /owners/{id}",
                                "GET /owners/{id}/pets/{id}",
                                "POST /owners/{id}",
                                "GET /owners/new",
                                "a.B.run"),
                        Set.of("GET /owners/{ownerId}", "GET /owners/:owner/pets/{pet:[0-9]+}/", "a.B.run")))
                .isEqualTo(Map.of(
                        "GET /owners/{id}",
                        "GET /owners/{ownerId}",
                        "GET /owners/{id}/pets/{id}",
                        "GET /owners/:owner/pets/{pet:[0-9]+}/"));
    }

    @Test
    void pathsGoToTheClosestTemplateThatCoversThem() {
        assertThat(fromPaths(
                        Set.of("GET /profile/ada", "GET /profile/bob", "GET /css/a/b.css", "GET /{id}/sum"),
                        Set.of("GET /profile/{name}", "GET /**", "GET /sha256/sum")))
                .isEqualTo(Map.of(
                        "GET /profile/ada",
                        "GET /profile/{name}",
                        "GET /profile/bob",
                        "GET /profile/{name}",
                        "GET /css/a/b.css",
                        "GET /**",
                        "GET /{id}/sum",
                        "GET /sha256/sum"));
    }

    @Test
    void aPathThatStaysBesideItsTemplateJoinsIt() {
        assertThat(fromPaths(Set.of("GET /a/{id}"), Set.of("GET /a/{id}", "GET /a/{key}")))
                .isEqualTo(Map.of("GET /a/{id}", "GET /a/{key}"));
    }

    @Test
    void twoTemplatesStayApart() {
        assertThat(UseCaseNames.paired(Set.of("GET /owners/new"), Set.of("GET /owners/{ownerId}"), Set.of()))
                .isEmpty();
        Set<String> both = Set.of("GET /a/{number:[0-9]+}", "GET /a/{word}");
        assertThat(UseCaseNames.paired(both, both, Set.of())).isEmpty();
    }
}
