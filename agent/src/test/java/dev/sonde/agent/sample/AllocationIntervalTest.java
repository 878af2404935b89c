package dev.sonde.agent.sample;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AllocationIntervalTest {
    private static final long MB = 1 << 20;
    private static final long SECOND = 1_000_000_000;

    private final AllocationInterval interval = new AllocationInterval(MB, 300);

    @Test
    void widensOnceForAFastHostAndStaysWhenItRests() {
        assertThat(interval.widen(5000.0 * MB, 0)).isFalse();
        assertThat(interval.widen(7000.0 * MB, SECOND)).isTrue();
        assertThat(interval.widen(9500.0 * MB, 2 * SECOND)).isFalse();
        assertThat(interval.widen(9500.0 * MB, 60 * SECOND)).isFalse();
        assertThat(interval.bytes()).isEqualTo(8 * MB);
    }

    @Test
    void widensWhenLoadComesAfterAQuietHour() {
        for (int second = 0; second <= 3600; second++) {
            interval.widen(0, second * SECOND);
        }

        assertThat(interval.widen(2000.0 * MB, 3601 * SECOND)).isTrue();
    }

    @Test
    void staysForABurstForASlowHostAndWithoutACount() {
        interval.widen(0, 0);

        assertThat(interval.widen(100.0 * MB, SECOND / 100)).isFalse();
        assertThat(interval.widen(500.0 * MB, SECOND)).isFalse();
        assertThat(interval.widen(Double.NaN, 2 * SECOND)).isFalse();
        assertThat(interval.bytes()).isEqualTo(MB);
    }
}
