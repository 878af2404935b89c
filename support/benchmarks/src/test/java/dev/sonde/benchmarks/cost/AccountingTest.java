package dev.sonde.benchmarks.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.common.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AccountingTest {
    /** 1,000 requests of 2 ms. The agent uses 10 ms each second, and later 50 microseconds for each request. */
    private static Cost among(int jvms) {
        double seconds = 2.0 * jvms;
        Map<String, Double> used = Map.of(
                "HTTP-Dispatcher",
                2e9,
                "sonde-control",
                10e6 * seconds + 50e6,
                "C2 CompilerThre",
                100e6,
                CpuReading.TOOL,
                1e9);
        return new Cost(
                Mode.Kind.RECORD.mode(),
                "",
                0,
                List.of(new Cost.Window(1000, seconds, 2, used, 0)),
                Map.of("sonde-control", 10e6, "C2 CompilerThre", 5e6),
                0,
                0,
                Evidence.NONE,
                Map.of());
    }

    @Test
    void aRequestCostsTheSameHoweverManyJvmsTakeTurns() {
        for (int jvms : List.of(1, 3, 9)) {
            assertThat(among(jvms).microsARequest(0, ThreadKind::isHost)).isCloseTo(2000 + 20 + 50 + 100, within(1e-6));
            assertThat(among(jvms).microsARequest(0, ThreadKind.AGENT::equals)).isCloseTo(20 + 50, within(1e-6));
        }
        assertThat(among(9).grossMicrosARequest(0)).isCloseTo(2000 + 180 + 50 + 100, within(1e-6));
    }

    @Test
    void threadsThatEndedStayInTheSum() {
        CpuReading before = new CpuReading(
                0,
                300,
                Map.of("1", new CpuReading.ThreadTime("pool-1", 100), "2", new CpuReading.ThreadTime("pool-2", 200)),
                0);
        CpuReading after = new CpuReading(
                1,
                390,
                Map.of("1", new CpuReading.ThreadTime("pool-1", 150), "3", new CpuReading.ThreadTime("pool-13", 10)),
                7);

        assertThat(after.since(before)).isEqualTo(Map.of("pool-", 60.0, CpuReading.ENDED, 30.0, CpuReading.TOOL, 7.0));
    }

    @Test
    void anAgentThatMeasuredTooLittleIsFoundOut() {
        Evidence.Expected expected = new Evidence.Expected(1000, 1000, 4e9, true, true);

        assertThat(Evidence.of(expected, 1000, 4e9, true, 5).lacks()).isEmpty();
        assertThat(Evidence.of(expected, 900, 1e9, false, 0).lacks())
                .containsExactly("requests (900 of 1000)", "CPU samples (1000 of 4000 ms)", "statements", "calls");
    }

    @Test
    void aModeTellsTheJvmsFlagsFromSondes() {
        Mode mode = Mode.parse("lean=record --metrics none -Dx=y checkout=/old").get(0);

        assertThat(mode.options()).containsExactly("--metrics", "none");
        assertThat(mode.jvmFlags()).containsExactly("-Dx=y");
        assertThat(mode.checkout()).contains(Path.of("/old"));
        assertThatThrownBy(() -> Mode.parse("fleet=record")).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> Mode.parse("mine=tracing --count")).isInstanceOf(InputException.class);
    }
}
