package dev.sonde.agent.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.Slice;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ProbedCodeTest {
    private final CodeHash hash = new CodeHash("");
    private final Slice none = Slice.draw(0, new SplittableRandom(1));
    private final ProbedCode code = new ProbedCode(hash, none, new BudgetShares(HeapBudget.of(100_000)));

    @Test
    void aClassThatLoadedWithoutProbesKeepsItsBucketOutUntilItIsWovenAgain() {
        int early = hash.bucketOfClass("shop.Main");
        assertThat(code.holds("shop.Main")).isFalse();

        code.resizeFromNowOn(none.resized(1));

        assertThat(code.holds("shop.Cart")).isTrue();
        assertThat(code.heldBuckets().get(early)).isFalse();
        assertThat(code.heldBuckets().cardinality()).isEqualTo(CodeHash.BUCKETS - 1);
        assertThat(code.moveTo(none.resized(1)).stream()).containsExactly(early);
        assertThat(code.holds("shop.Main")).isTrue();
    }
}
