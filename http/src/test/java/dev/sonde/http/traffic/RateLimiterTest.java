package dev.sonde.http.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RateLimiterTest {
    @Test
    void tellsTheWaitWithoutTakingTheTurn() {
        RateLimiter twoASecond = new RateLimiter(2, () -> 0);
        assertThat(twoASecond.nanosUntilTurn()).isZero();
        assertThat(twoASecond.tryTurn()).isZero();
        assertThat(twoASecond.nanosUntilTurn()).isEqualTo(500_000_000);
    }

    private final AtomicLong now = new AtomicLong();

    @Test
    void spacesTurnsByTheRateAndSavesNoneUp() {
        RateLimiter rateLimiter = new RateLimiter(4, now::get);
        now.addAndGet(10_000_000_000L);
        assertThat(rateLimiter.tryTurn()).isZero();
        assertThat(rateLimiter.tryTurn()).isEqualTo(250_000_000);
    }

    @Test
    void a429PausesThenSlowsAndTheRateRecovers() {
        RateLimiter rateLimiter = new RateLimiter(TrafficClient.UNLIMITED_RATE, now::get);
        rateLimiter.tooManyRequests(Duration.ofSeconds(3));
        assertThat(rateLimiter.tryTurn()).isEqualTo(3_000_000_000L);
        now.addAndGet(3_000_000_000L);
        assertThat(rateLimiter.tryTurn()).isZero();
        assertThat(rateLimiter.tryTurn()).isEqualTo(50_000_000);
        for (int i = 0; i < 200; i++) {
            rateLimiter.accepted();
        }
        now.addAndGet(50_000_000);
        assertThat(rateLimiter.tryTurn() + rateLimiter.tryTurn()).isZero();
    }

    @Test
    void retryAfterIsSecondsOrADateAndCapped() {
        assertThat(RateLimiter.retryAfter("2", Instant.EPOCH)).hasSeconds(2);
        assertThat(RateLimiter.retryAfter("Thu, 01 Jan 1970 00:00:07 GMT", Instant.EPOCH))
                .hasSeconds(7);
        assertThat(RateLimiter.retryAfter("86400", Instant.EPOCH)).isEqualTo(RateLimiter.LONGEST_PAUSE);
        assertThat(RateLimiter.retryAfter("soon", Instant.EPOCH)).isZero();
    }
}
