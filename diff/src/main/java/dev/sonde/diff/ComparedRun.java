package dev.sonde.diff;

import dev.sonde.profile.ProfileInfo;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One execution of the program, which is the unit of replication. It does not change once it has been read.
 *
 * @param blocks consecutive stretches of time; none if a sample had no time
 */
public record ComparedRun(String name, ProfileInfo info, RunTotals whole, List<RunTotals> blocks) {
    /** The same run in less memory, for a comparison that has other runs to learn the noise from. */
    public ComparedRun withoutBlocks() {
        return new ComparedRun(name, info, whole, List.of());
    }

    ComparedRun renamed(UnaryOperator<String> useCase) {
        return new ComparedRun(
                name,
                info,
                new RunTotals().addAll(whole, useCase),
                blocks.stream()
                        .map(block -> new RunTotals().addAll(block, useCase))
                        .toList());
    }
}
