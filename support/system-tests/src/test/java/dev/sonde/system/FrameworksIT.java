package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.examples.Loopback;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.HttpUser;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Shop;
import dev.sonde.system.harness.Subject;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each server, on each JDK, answers under the agent and has every request counted once, by its route. */
class FrameworksIT {
    @TempDir
    Path folder;

    private String agent(String include) {
        return "-javaagent:" + Build.AGENT_JAR + "=count=true,include=" + include + ",file="
                + folder.resolve("run.sonde");
    }

    private Recorded stop(Child server) throws Exception {
        ProcessHandle.of(server.pid()).orElseThrow().destroy();
        assertThat(server.finish().stderr()).doesNotContain("sonde:", "VerifyError");
        return new Recorded(folder.resolve("run.sonde"));
    }

    static Stream<Arguments> servers() {
        return Stream.of(Subject.JETTY_12, Subject.NETTY, Subject.VERTX)
                .flatMap(subject -> Stream.of(17, 21, 25).map(jdk -> Arguments.of(subject, jdk)));
    }

    /** Netty's event loops are started within a use case, as they are by a test. */
    @ParameterizedTest
    @MethodSource("servers")
    void countsEachRequest(Subject subject, int jdk) throws Exception {
        int port = Loopback.freePort();
        try (Child server = subject.start(Jdks.java(jdk), port, agent("subjects,useCase=subjects.NettyServer.main"))) {
            HttpUser browser = new HttpUser(port);
            for (int i = 0; i < 10; i++) {
                assertThat(browser.get("/quick?n=" + i).statusCode()).isEqualTo(200);
                assertThat(browser.post("/add", "text/plain", "x".repeat(30_000))
                                .statusCode())
                        .isEqualTo(200);
            }

            Recorded recorded = stop(server);

            assertThat(recorded.calls)
                    .containsEntry("GET /quick Routes.serve", 10L)
                    .containsEntry("POST /add Routes.serve", 10L);
            assertThat(recorded.latencies.get("GET /quick").getTotalCount()).isEqualTo(10);
        }
    }

    /** Other suites run it on JDK 17. */
    @ParameterizedTest
    @ValueSource(ints = {21, 25})
    void springBootOnTomcatTakesAnOrder(int jdk) throws Exception {
        int port = Loopback.freePort();
        try (Child server = Child.serve(Shop.command(Jdks.java(jdk), port, agent("com.example")), port)) {
            Shop.visit(port);

            Recorded recorded = stop(server);

            assertThat(recorded.latencies.get("POST /cart/add").getTotalCount()).isEqualTo(4);
            assertThat(recorded.calls.keySet())
                    .anyMatch(name -> name.startsWith("POST /checkout ") && name.contains("Controller"));
        }
    }
}
