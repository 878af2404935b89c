package dev.sonde.cli;

import dev.sonde.app.profile.FlowSettings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The mixin that says how flow graphs are made of a profile. */
final class FlowFlags {

    @Option(
            names = "--classpath",
            paramLabel = "PATH",
            description = "The classes of a profile that was recorded without --flow, as for java -cp.")
    private List<String> classPath = new ArrayList<>();

    @Mixin
    private IncludeFlags include;

    FlowSettings settings(Nodes nodes) {
        return new FlowSettings(nodes.level, nodes.similarity, classPath, include.packages());
    }

    /** These are apart because {@code mine} lists them among its tuning flags. */
    static class Nodes {
        @Option(
                names = "--level",
                paramLabel = "instruction|block",
                description = "What a node of a flow graph is (default: instruction).")
        private FlowSettings.@Nullable Level level;

        @Option(
                names = "--similarity",
                paramLabel = "X",
                converter = FractionConverter.class,
                description =
                        "Blocks match if they share this much of their instructions, such as 0.8 (default: if equal).")
        private @Nullable Double similarity;
    }
}
