package dev.sonde.fleet.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.InputException;
import java.time.Clock;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    private static final Clock BERLIN =
            Clock.fixed(Instant.parse("2026-03-01T15:30:00Z"), java.time.ZoneId.of("Europe/Berlin"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-01 14:30",
                "2026/3/1 14:30:00",
                " 2026-03-01t13:30z",
                "2026-03-01T15:30:00.000+02:00",
                "2026-03-01 13:30 UTC",
                "2h",
                "2H ago"
            })
    void spellingsOfOneMoment(String text) {
        assertThat(Times.parse(text, BERLIN)).isEqualTo("2026-03-01T13:30:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/03/2026", "2026-02-30", "yesterday", ""})
    void othersAreRefused(String text) {
        assertThatThrownBy(() -> Times.parse(text, BERLIN))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("Write the year first");
    }
}
