package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesTest {
    @ParameterizedTest
    @CsvSource({
        "/,/",
        "/users/17/,/users/{id}",
        "/v2/oauth2,/v2/oauth2",
        "/u/a@b.example,/u/{id}",
        "/o/3fa85f64-5717,/o/{id}",
        "/reset/xkqjzvbtwplmdhgfrs,/reset/{id}",
        "/k/QXKJZVBTWPLMDHGFRS,/k/{id}",
        "/hook/ghp_abcdefghijklmnop,/hook/{id}",
        "/files/key=opensesame,/files/{id}",
        "/-1.5/+7/1./.well-known,/{id}/{id}/{id}/.well-known",
        "/news/internationalization-explained,/news/internationalization-explained",
        "//cart;jsessionid=1,/cart",
        "/a/a/a/a/a/a/a/a/a/a/a/a/b/c,/a/a/a/a/a/a/a/a/a/a/a/a/**"
    })
    void leavesOutWhatVaries(String path, String route) {
        assertThat(Routes.name("GET", path)).isEqualTo("GET " + route);
    }
}
