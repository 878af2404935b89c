package dev.sonde.cli;

import dev.sonde.common.InputException;
import dev.sonde.mine.code.Flow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin that says how flow graphs are made of a profile. */
final class FlowOptions {
    enum Level {
        INSTRUCTION,
        BLOCK
    }

    @Option(
            names = "--level",
            paramLabel = "instruction|block",
            description = "What a node of a flow graph is (default: instruction).")
    private @Nullable Level level;

    @Option(
            names = "--similarity",
            paramLabel = "X",
            converter = FractionConverter.class,
            description =
                    "Blocks match if they share this much of their instructions, such as 0.8 (default: if equal).")
    private @Nullable Double similarity;

    @Option(
            names = "--classpath",
            paramLabel = "PATH",
            description = "The classes of a profile that was recorded without --flow, as for java -cp.")
    private List<String> classPath = new ArrayList<>();

    boolean isGiven() {
        return level != null || similarity != null || !classPath.isEmpty();
    }

    boolean inBlocks() {
        return level == Level.BLOCK || similarity != null;
    }

    Flow read(Path file, @Nullable String event, List<String> includes) {
        if (similarity != null && (level == Level.INSTRUCTION || similarity == 0 || similarity > 1)) {
            throw new InputException("--similarity applies to --level block, and must be above 0 and at most 1.");
        }
        Flow flow = Flow.read(file, new Flow.Options(event, includes, classPath));
        return inBlocks() ? flow.inBlocks(Objects.requireNonNullElse(similarity, 1.0)) : flow;
    }
}
