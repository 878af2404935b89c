package dev.sonde.app.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.net.httpserver.HttpServer;
import dev.sonde.app.Progress;
import dev.sonde.app.TargetSpec;
import dev.sonde.app.traffic.TrafficOptions;
import dev.sonde.common.InputException;
import dev.sonde.examples.Loopback;
import dev.sonde.http.request.MaskedRequest;
import dev.sonde.http.traffic.Policy;
import dev.sonde.report.Answer;
import dev.sonde.report.traffic.DryRun;
import dev.sonde.report.traffic.ReplayResult;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayOperationTest {
    private static final BaselineOptions NO_BASELINE = new BaselineOptions(null, null, List.of());

    @TempDir
    Path folder;

    private final List<String> received = new CopyOnWriteArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Progress progress = new Progress() {
        @Override
        public void warn(String text) {
            warnings.add(text);
        }
    };
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            received.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private ReplayOperation.Options options(@Nullable Duration budget, BaselineOptions baseline) throws IOException {
        Path file = Files.writeString(folder.resolve("urls.txt"), "GET /a\nDELETE /b\nGET /c\n");
        Policy policy = Policy.of("http://127.0.0.1:" + server.getAddress().getPort());
        return new ReplayOperation.Options(
                file, budget, null, null, baseline, TrafficOptions.of(policy), TargetSpec.NONE);
    }

    @Test
    void sendsTheReadsOnceAndWarnsOfTheWrite() throws Exception {
        Answer<ReplayResult> answer = ReplayOperation.run(options(null, NO_BASELINE), progress);

        assertThat(received).containsExactly("GET /a", "GET /c");
        assertThat(answer.headline()).startsWith("Took ");
        assertThat(answer.details().steps())
                .extracting(ReplayResult.Step::status)
                .containsExactly(204, 204);
        assertThat(answer.details().verdict().passed()).isNull();
        assertThat(warnings).singleElement().asString().startsWith("left out 1 request: may change data");
    }

    @Test
    void aBudgetMakesItAGateOfSeveralRuns() throws Exception {
        ReplayResult within = ReplayOperation.run(options(Duration.ofHours(1), NO_BASELINE), progress)
                .details();
        ReplayResult over = ReplayOperation.run(options(Duration.ofNanos(1), NO_BASELINE), progress)
                .details();

        assertThat(within.verdict().passed()).isTrue();
        assertThat(within.times().runs()).hasSize(5);
        assertThat(within.requestsSent()).isEqualTo(2 * (3 + 5));
        assertThat(over.verdict().passed()).isFalse();
        assertThat(over.verdict().problems()).hasSize(1);
    }

    @Test
    void aServerThatFailsToStartIsQuotedWithoutSecrets() throws IOException {
        Path file = Files.writeString(folder.resolve("urls.txt"), "GET /a?token=bluebird\n");
        TrafficOptions traffic =
                TrafficOptions.of(Policy.of(Loopback.origin(Loopback.freePort()).toString()));
        TargetSpec failing =
                TargetSpec.ofCommand(List.of("sh", "-c", "echo no bluebird with password=redbird; exit 7"));
        ReplayOperation.Options options =
                new ReplayOperation.Options(file, null, null, null, NO_BASELINE, traffic, failing);
        String message =
                catchThrowable(() -> ReplayOperation.run(options, progress)).getMessage();
        Path log = Path.of(message.replaceFirst("(?s).*The last lines of (.*?):\n.*", "$1"));
        assertThat(message).endsWith("no *** with password=***");
        assertThat(log).hasContent("no *** with password=***");
        Files.delete(log);
    }

    @Test
    void aDryRunSendsNothing() throws IOException {
        DryRun run =
                ReplayOperation.dryRun(options(null, NO_BASELINE), progress).details();

        assertThat(run.requests()).extracting(MaskedRequest::method).containsExactly("GET", "GET");
        assertThat(run.dropped()).extracting(one -> one.request().method()).containsExactly("DELETE");
        assertThat(received).isEmpty();
    }

    @Test
    void aBaselineWithoutATargetIsRefusedBeforeAnythingIsSent() throws IOException {
        ReplayOperation.Options options =
                options(null, new BaselineOptions(null, folder.resolve("work.json"), List.of()));

        assertThatExceptionOfType(InputException.class)
                .isThrownBy(() -> ReplayOperation.run(options, progress))
                .withMessageContaining("needs a target");
        assertThat(received).isEmpty();
    }
}
