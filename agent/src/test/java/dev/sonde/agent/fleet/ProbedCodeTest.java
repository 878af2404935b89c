package dev.sonde.agent.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.Slice;
import java.util.BitSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ProbedCodeTest {
    private final CodeHash hash = new CodeHash("");
    private final Slice none = Slice.draw(0, new SplittableRandom(1));
    private final ProbedCode code = new ProbedCode(hash, none, new BudgetShares(HeapBudget.of(100_000)));

    @Test
    void aMoveNamesOnlyTheBucketsThatChange() {
        Slice half = none.resized(0.5);
        assertThat(code.holds("shop.Main")).isFalse();

        BitSet first = code.moveTo(half);
        assertThat(code.heldBuckets())
                .isEqualTo(first)
                .isEqualTo(BitSet.valueOf(half.bits().toByteArray()));

        BitSet second = code.moveTo(none.resized(1));
        assertThat(second.intersects(first)).isFalse();
        assertThat(first.cardinality() + second.cardinality()).isEqualTo(CodeHash.BUCKETS);
        assertThat(code.holds("shop.Main")).isTrue();
    }
}
