package dev.sonde.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "500ms,500",
        "30s,30000",
        "2m,120000",
        "1.5s,1500",
        "1h,3600000",
        "1m30s,90000",
        "' 2 MIN ',120000",
        ".5s,500",
        "0s,0"
    })
    void parses(String text, long millis) {
        assertThat(Durations.parse(text)).isEqualTo(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "30", "-1s", "1,5s", "s", "1x", "1m30", "1e3s", "999999999999999999h"})
    void refuses(String text) {
        assertThatThrownBy(() -> Durations.parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("'" + text + "'");
    }

    @ParameterizedTest
    @CsvSource({
        "0,0 ms",
        "0.42,0.42 ms",
        "12.34,12.3 ms",
        "317,317 ms",
        "999.6,1.00 s",
        "59990,1 min",
        "125000,2 min 5 s",
        "3660000,1 h 1 min",
        "-1500,-1.50 s"
    })
    void formats(double millis, String text) {
        assertThat(Durations.format(millis)).isEqualTo(text);
    }
}
