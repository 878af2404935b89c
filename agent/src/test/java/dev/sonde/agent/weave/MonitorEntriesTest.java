package dev.sonde.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MonitorEntriesTest {
    private final Object lock = new Object();

    private static int here() {
        return new Throwable().getStackTrace()[1].getLineNumber();
    }

    @Test
    void theFirstStatementOfABlockLeadsToTheBlocksLine() {
        int first;
        synchronized (lock) {
            // Two lines after the block's own.
            first = here();
        }

        assertThat(MonitorEntries.of(MonitorEntriesTest.class)).singleElement().satisfies(block -> {
            assertThat(block.getFirstWithin().getLine()).isEqualTo(first);
            assertThat(block.getLine()).isEqualTo(first - 2);
        });
    }
}
