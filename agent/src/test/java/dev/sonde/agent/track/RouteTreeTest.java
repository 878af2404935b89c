package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.budget.HeapBudget;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteTreeTest {
    private final RouteTree routes = new RouteTree(HeapBudget.of(100_000), word -> {});

    private String name(String path, String template) {
        RouteTree.Node node = routes.match("GET", path, null, new RouteTree.Step(template, null, true));
        return node == null ? null : node.complete();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /profile/ada              | /profile/{name}             | GET /profile/{name}
            /profile/ada              | /profile/:name              | GET /profile/{name}
            /shop/profile/ada;j=1     | /profile/{name}             | GET /shop/profile/{name}
            /t/12345/profile/ada/     | /profile/{name}             | GET /t/{id}/profile/{name}
            /code/ab/c                | /code/{id: [a-z]{2}/?}/c    | GET /code/{id}/c
            /books/7                  | /books{/id}{?max,offset}    | GET /books/{id}
            /app/files/ada/files/x    | /files/**                   | GET /app/files/**
            /files                    | /files/{*rest}              | GET /files/{*rest}
            /files/ada/x              | /files/{path:.*}            | GET /files/{path}
            /                         | /                           | GET /
            /profile/ada              | /error                      |
            /profile/ada              | /**                         |
            """)
    void namesAPathByTheTemplateThatFitsIt(String path, String template, String name) {
        assertThat(name(path, template)).isEqualTo(name);
    }

    @Test
    void joinsTheStepsOfARouter() {
        String path = "/auth/realms/acme/users/ada";
        RouteTree.Node realms =
                routes.match("GET", path, null, new RouteTree.Step("/realms", "/realms/acme/users/ada", false));
        RouteTree.Node realm =
                routes.match("GET", path, realms, new RouteTree.Step("/{realm}", "/acme/users/ada", false));

        assertThat(routes.guess("GET", "/auth/realms/acme")).isNull();
        assertThat(routes.match("GET", path, realm, new RouteTree.Step("/users/{user}", "/users/ada", true))
                        .complete())
                .isEqualTo("GET /auth/realms/{realm}/users/{user}");
    }

    @Test
    void keepsTheVariablesOfThePathAtWhichARouterIsMounted() {
        String path = "/ada/api/orders";
        RouteTree.Node mount = routes.match("GET", path, null, new RouteTree.Step("/:name/api/", null, false));

        assertThat(routes.match("GET", path, mount, new RouteTree.Step("/orders", null, true))
                        .complete())
                .isEqualTo("GET /{name}/api/orders");
    }

    @Test
    void guessesALiteralBeforeAVariable() {
        name("/profile/me", "/profile/me");
        name("/profile/ada", "/profile/{name}");
        name("/profile/ada/posts", "/profile/{name}/posts");
        routes.learn("GET /profile/export");

        assertThat(routes.guess("GET", "/profile/me")).isEqualTo("GET /profile/me");
        assertThat(routes.guess("GET", "/profile/export")).isEqualTo("GET /profile/export");
        assertThat(routes.guess("GET", "/profile/meg")).isEqualTo("GET /profile/{name}");
        assertThat(routes.guess("GET", "/profile/me/posts")).isEqualTo("GET /profile/{name}/posts");
        assertThat(routes.guess("GET", "/profile")).isNull();
        assertThat(routes.guess("POST", "/profile/me")).isNull();
    }

    @Test
    void keepsToItsBudget() {
        for (int i = 0; i < 1000; i++) {
            name("/r" + i, "/r" + i);
        }

        assertThat(name("/r0", "/r0")).isEqualTo("GET /r0");
        assertThat(name("/r999", "/r999")).isNull();
    }
}
