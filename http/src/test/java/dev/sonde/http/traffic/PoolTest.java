package dev.sonde.http.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.InputException;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Dropped.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Policies and pools judge text alone: nothing here connects, or looks a name up. */
class PoolTest {
    private static final Policy POLICY = Policy.of("http://localhost:8080/app");

    @Test
    void mergesSpellingsOfTheOriginAndDropsTheRest() {
        Pool pool = Pool.of(
                List.of(
                        Request.get("/a"),
                        Request.get("HTTP://127.0.0.1:8080/a"),
                        Request.get("http://[::1]:8080/a"),
                        Request.get("http://localhost:8081/a"),
                        Request.get("http://localhost:8080@shop.invalid/a"),
                        Request.of("DELETE", "/a")),
                POLICY);
        assertThat(pool.requests()).containsExactly(Request.get("http://localhost:8080/a"));
        assertThat(pool.dropped())
                .extracting(Dropped::rule)
                .containsExactly(Rule.OTHER_ORIGIN, Rule.OTHER_ORIGIN, Rule.WRITE);
    }

    @Test
    void aRecordingFromElsewhereIsReAimedOnlyOnRequest() {
        List<Request> recorded = List.of(new Request(
                "GET", "https://shop.invalid/a", List.of(new Header("Origin", "https://shop.invalid")), Body.EMPTY));
        assertThatThrownBy(() -> Pool.of(recorded, POLICY)).hasMessageContaining("--recorded-at https://shop.invalid");
        Request aimed = Pool.of(recorded, POLICY.alsoRecordedAt(List.of(Origin.parse("https://shop.invalid:443"))))
                .requests()
                .get(0);
        assertThat(aimed.url()).isEqualTo("http://localhost:8080/a");
        assertThat(aimed.header("Origin")).contains("http://localhost:8080");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop.invalid", "127.0.0.1.shop.invalid", "localhost@shop.invalid", "192.0.2.1"})
    void aRemoteUrlNeedsTheFlag(String host) {
        assertThatThrownBy(() -> Policy.of("http://" + host))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--allow-remote");
        assertThat(new Policy(Origin.parse(host), true, false, List.of(), List.of(), List.of())
                        .refusal(Request.get("/")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "/logout,true", "/app/LogOut.do?x=1,true", "/users/sign_out,true", "/%6cogout;a=b,true",
        "/actuator/heapdump,true", "/__admin/shutdown,true", "/?action=logout,true", "/j_spring_security_logout,true",
        "/blog/outline,false", "/catalogout,false", "/search?q=logout,false", "/actuators,false"
    })
    void leavesRiskyRoutesOutUnlessKept(String path, boolean risky) {
        assertThat(POLICY.refusal(Request.get(path)).isPresent()).isEqualTo(risky);
        Policy keeping =
                new Policy(POLICY.origin(), false, false, List.of(), List.of(), List.of(new RoutePattern("*")));
        assertThat(keeping.refusal(Request.get(path))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "/admin,/admin/users?x=1,true", "/admin/,/admin,true", "/admin,/administer,false",
        "/admin,/a/..//%61dmin,true", "*.png,/img/a.PNG?v=1,true", "admin,/x/admin/y,true",
        "POST /a,/a,false", "get /a/*/c,/a/b/c,true", "*debug=1,/a?debug=1&b=2,true"
    })
    void excludesByPattern(String pattern, String path, boolean matches) {
        assertThat(new RoutePattern(pattern).matches(Request.get(path))).isEqualTo(matches);
    }
}
