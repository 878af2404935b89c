package dev.sonde.agent.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Slice;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class PendingUploadTest {
    private final HeapBudget budget = HeapBudget.of(400_000);
    private final ProbedCode code =
            new ProbedCode(new CodeHash(""), Slice.draw(1, new SplittableRandom(1)), new BudgetShares(budget));
    private final Groups groups = new Groups("", budget);
    private final PendingUpload report = new PendingUpload(code, name -> true, budget.part(50));

    @Test
    void stacksWithoutRoomKeepTheirTimeUnderAnotherName() {
        for (int i = 0; i < 10_000; i++) {
            int node = report.node(List.of(
                    new PendingUpload.Place(new ProbedCode.Name("shop.Cart", "inner" + i, "()V"), 1),
                    new PendingUpload.Place(new ProbedCode.Name("shop.Cart", "outer", "()V"), 1)));
            report.add(groups.outside, FleetWire.Stack.Kind.CPU, node, 1, 10);
        }

        FleetWire.Upload.Builder upload = report.finish(groups, name -> false);

        List<FleetWire.Stack> stacks = upload.getGroups(0).getStacksList();
        assertThat(stacks.stream().mapToLong(FleetWire.Stack::getAmount).sum()).isEqualTo(100_000);
        assertThat(stacks.stream()
                        .map(stack -> upload.getMethods(upload.getFrameMethods(stack.getNode() - 1))
                                .getName()))
                .contains("inner0", "(other)")
                .doesNotContain("outer");
        assertThat(upload.getLossesMap()).hasSize(1);
        assertThat(budget.usedBytes()).isZero();
    }

    @Test
    void outcomesGoIntoOneUploadEvenIfNothingEnded() {
        Group answered = groups.of("GET /a", "");
        answered.ended(1000);
        answered.answered(5);
        groups.of("GET /b", "").unanswered.incrementAndGet();

        assertThat(report.finish(groups, name -> false).getGroupsList())
                .extracting(
                        FleetWire.Group::getUseCase,
                        FleetWire.Group::getStatusClassesList,
                        FleetWire.Group::getUnanswered)
                .containsExactly(tuple("GET /a", List.of(0L, 0L, 0L, 0L, 0L, 1L), 0L), tuple("GET /b", List.of(), 1L));
        assertThat(new PendingUpload(code, name -> true, budget.part(50))
                        .finish(groups, name -> false)
                        .getGroupsList())
                .isEmpty();
    }

    @Test
    void anUploadHoldsOnlyTheBucketsWhoseMethodsAllHaveAName() {
        Map<String, Integer> numbers = new HashMap<>();
        for (int i = 0; i < 5000; i++) {
            numbers.put("shop.Class" + i, code.number("shop.Class" + i, "run", "()V"));
        }

        FleetWire.Upload.Builder upload = report.finish(groups, name -> false);

        BitSet held = BitSet.valueOf(upload.getSlice().toByteArray());
        assertThat(held.cardinality()).isBetween(50, CodeHash.BUCKETS / 2);
        numbers.forEach((owner, number) -> {
            if (held.get(code.hash.bucketOfClass(owner))) {
                assertThat(code.name(number)).isEqualTo(new ProbedCode.Name(owner, "run", "()V"));
            }
        });
        assertThat(upload.getLossesMap().keySet())
                .singleElement()
                .asString()
                .startsWith("uploads hold less of the code");
    }
}
