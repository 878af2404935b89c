package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.sonde.examples.Loopback;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.HttpUser;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Subject;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The subjects work without Sonde, so that a failure elsewhere is Sonde's. */
class SubjectsIT {
    @ParameterizedTest
    @EnumSource
    void servesTheRoutes(Subject subject) throws Exception {
        int port = Loopback.freePort();
        try (Child server = subject.start(Jdks.java(25), port)) {
            HttpUser user = new HttpUser(port);
            for (String route : List.of(
                    "quick", "spin", "sleep", "blocked", "alloc", "pool", "forkjoin", "async", "virtual", "same")) {
                assertThat(user.get("/" + route + "?n=2").statusCode())
                        .as(route)
                        .isEqualTo(200);
            }
            assertThat(user.get("/calls?n=1234").body()).isEqualTo("1234");
            assertThat(user.get("/status?code=429").statusCode()).isEqualTo(429);
            assertThat(user.get("/add").body()).isEqualTo("1");
            assertThat(user.get("/cart").body()).startsWith("1 items");
            assertThat(new HttpUser(port).get("/cart").body()).startsWith("0 items");
            assertThatIOException().isThrownBy(() -> user.get("/die"));
            server.finish().expectExit(42);
        }
    }
}
