package dev.sonde.agent.budget;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeapBudgetTest {
    @Test
    void aPartIsLimitedByItselfAndByTheWhole() {
        HeapBudget whole = HeapBudget.of(1000);
        HeapBudget first = whole.part(60);
        HeapBudget second = whole.part(60);

        assertThat(first.reserve(601)).isFalse();
        assertThat(first.reserve(600)).isTrue();
        assertThat(second.reserve(401)).isFalse();
        assertThat(second.usedBytes()).isZero();

        first.close();
        assertThat(first.reserve(1)).isFalse();
        assertThat(second.reserve(600)).isTrue();
        assertThat(whole.usedBytes()).isEqualTo(600);
    }

    @Test
    void tablesShrinkWithTheHeapAndLeaveAQuarterOfTheShare() {
        assertThat(HeapBudget.forTables(32 << 20).limitBytes()).isLessThan((32 << 20) / 20 * 3 / 4);
        assertThat(HeapBudget.forTables(64L << 30).limitBytes()).isBetween(4_000_000L, 6_000_000L);
    }
}
