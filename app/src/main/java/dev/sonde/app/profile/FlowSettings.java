package dev.sonde.app.profile;

import dev.sonde.common.InputException;
import dev.sonde.mine.code.Flow;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How flow graphs are made of a profile.
 *
 * @param similarity how much of their instructions two blocks must share to match; null for all
 * @param classPath the classes of a profile that does not hold its own, as for {@code java -cp}
 */
public record FlowSettings(
        @Nullable Level level, @Nullable Double similarity, List<String> classPath, List<String> includes) {
    public static final FlowSettings DEFAULT = new FlowSettings(null, null, List.of(), List.of());

    /** What a node of a graph is. */
    public enum Level {
        INSTRUCTION,
        BLOCK
    }

    boolean isGiven() {
        return level != null || similarity != null || !classPath.isEmpty() || !includes.isEmpty();
    }

    boolean inBlocks() {
        return level == Level.BLOCK || similarity != null;
    }

    Flow read(Path file, @Nullable String event) {
        if (similarity != null && (level == Level.INSTRUCTION || similarity == 0 || similarity > 1)) {
            throw new InputException("--similarity applies to --level block, and must be above 0 and at most 1.");
        }
        Flow flow = Flow.read(file, new Flow.Options(event, includes, classPath));
        return inBlocks() ? flow.inBlocks(Objects.requireNonNullElse(similarity, 1.0)) : flow;
    }
}
