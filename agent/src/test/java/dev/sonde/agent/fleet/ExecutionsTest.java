package dev.sonde.agent.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.bridge.Probes;
import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.options.GivenOptions;
import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.agent.track.Tracker;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Slice;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ExecutionsTest {
    @Test
    void everyTickOutsideUseCasesIsMeasuredAndTheFirstToo() throws IOException {
        BudgetShares shares = new BudgetShares(HeapBudget.of(1 << 20));
        FleetOptions options = FleetOptions.of(new GivenOptions("server=http://127.0.0.1,app=a,release=1"), Map.of());
        Executions executions = new Executions(options, shares);
        ProbedCode code = new ProbedCode(new CodeHash(""), Slice.draw(1, new SplittableRandom(1)), shares);
        PendingUpload pending = new PendingUpload(code, name -> true, shares.reports);
        int method = code.number("shop.Main", "load", "()V");
        Probes.install(new Tracker(
                Wire.Plan.getDefaultInstance(), metric -> () -> -1, WritableFolders.NONE, executions, shares));
        try {
            executions.start();
            Probes.step(method);
            Probes.step(method);
            executions.tick(pending, false);
            Probes.step(method);
            executions.tick(pending, true);
        } finally {
            Probes.install(null);
        }

        FleetWire.Group outside =
                pending.finish(executions.groups, name -> false).getGroups(0);
        assertThat(outside.getExecutionsList().stream()
                        .mapToLong(count -> count)
                        .sum())
                .isEqualTo(2);
        assertThat(outside.getMeasured()).isEqualTo(2);
        assertThat(outside.getStepsList()).extracting(FleetWire.Step::getCalls).containsExactly(3.0);
    }
}
