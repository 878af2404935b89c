package dev.sonde.agent.sample;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AllocationIntervalTest {
    private static final long MB = 1 << 20;
    private static final long SECOND = 1_000_000_000;

    private final AllocationInterval interval = new AllocationInterval(MB, 300);

    @Test
    void widensOnceForAFastHostAndNarrowsWhenItHasRestedForAWindow() {
        assertThat(interval.adapt(5000.0 * MB, 0)).isFalse();
        assertThat(interval.adapt(7000.0 * MB, SECOND)).isTrue();
        assertThat(interval.adapt(9500.0 * MB, 2 * SECOND)).isFalse();
        assertThat(interval.adapt(9500.0 * MB, 5 * SECOND)).isFalse();
        assertThat(interval.adapt(9500.0 * MB, 9 * SECOND)).isFalse();
        assertThat(interval.bytes()).isEqualTo(8 * MB);
        assertThat(interval.adapt(9500.0 * MB, 10 * SECOND)).isTrue();
        assertThat(interval.adapt(9500.0 * MB, 20 * SECOND)).isFalse();
        assertThat(interval.bytes()).isEqualTo(MB);
    }

    @Test
    void widensWhenLoadComesAfterAQuietHour() {
        for (int second = 0; second <= 3600; second++) {
            interval.adapt(0, second * SECOND);
        }

        assertThat(interval.adapt(2000.0 * MB, 3601 * SECOND)).isTrue();
    }

    @Test
    void staysForABurstForASlowHostAndWithoutACount() {
        interval.adapt(0, 0);

        assertThat(interval.adapt(100.0 * MB, SECOND / 100)).isFalse();
        assertThat(interval.adapt(500.0 * MB, SECOND)).isFalse();
        assertThat(interval.adapt(Double.NaN, 2 * SECOND)).isFalse();
        assertThat(interval.bytes()).isEqualTo(MB);
    }
}
