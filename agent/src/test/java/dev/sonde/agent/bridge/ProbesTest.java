package dev.sonde.agent.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProbesTest {
    /** Fails everywhere, even while it notes a failure. */
    private static final class Exhausted extends Hooks {
        @Override
        protected long[] missed(int page, int size, int index) {
            throw new OutOfMemoryError();
        }

        @Override
        protected Object enter(int hook, Object subject, Object detail, int number) {
            throw new OutOfMemoryError();
        }

        @Override
        protected Object execute(Object statement, String sql) {
            throw new OutOfMemoryError();
        }

        @Override
        protected void leave(Object token) {
            throw new StackOverflowError();
        }

        @Override
        protected void step(int method) {
            throw new OutOfMemoryError();
        }

        @Override
        protected void failed(Throwable failure) {
            throw new StackOverflowError();
        }
    }

    @AfterEach
    void stop() {
        Probes.install(null);
    }

    @Test
    void noErrorOfTheAgentReachesTheHost() {
        Exhausted hooks = new Exhausted();
        Probes.install(hooks);
        Probes.expectPage(40);

        assertThat(Probes.missed(1, 40, 38)).hasSizeGreaterThanOrEqualTo(40);
        assertThat(Probes.enter(0, this, null, 0)).isNull();
        assertThat(Probes.execute(this, null)).isNull();
        Probes.leave(this);
        Probes.measure(1);
        Probes.step(1);
        Probes.measure(-1);

        assertThat(hooks.unhandledFailures).isEqualTo(5);
    }
}
