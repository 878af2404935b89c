package dev.sonde.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class SondeTest {
    @Test
    void withoutTheAgentNothingIsMadeOrRead() {
        StringBuilder reads = new StringBuilder();
        Object attribute = new Object() {
            @Override
            public String toString() {
                return reads.append("read").toString();
            }
        };
        try (UseCase one = Sonde.useCase("a")) {
            Sonde.event("opened", Map.of("key", attribute));
            Sonde.counter("rows").increment();
            assertThat(Sonde.useCase("b")).isSameAs(one);
        }
        assertThat(reads).isEmpty();
    }

    @Test
    void consentHoldsUntilItIsWithdrawn() {
        assertThat(Sonde.hasConsent()).isTrue();
        Sonde.withdrawConsent();
        assertThat(Sonde.hasConsent()).isFalse();
        Sonde.giveConsent();
        assertThat(Sonde.hasConsent()).isTrue();
    }
}
