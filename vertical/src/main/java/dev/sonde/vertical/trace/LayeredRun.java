package dev.sonde.vertical.trace;

import dev.sonde.common.InputException;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.format.RepeatableProfile;
import dev.sonde.profile.metric.Timeline;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One recording, as vertical profiling sees it.
 *
 * @param source for a further look at its samples and readings
 * @param moments when each event of the API or of a specification's methods happened, in order
 * @param evaluation null without a specification, as is {@code result}
 */
public record LayeredRun(
        RepeatableProfile source,
        ProfileInfo info,
        Timeline timeline,
        Map<String, List<Long>> moments,
        @Nullable Evaluation evaluation,
        @Nullable SpecResult result) {
    /** An hour at the default tick stays as it is. */
    public static final int MAX_STEPS = 50_000;

    /** Throws {@link InputException} if the file holds no metrics. */
    public static LayeredRun read(Path file) {
        return tryToRead(file)
                .orElseThrow(
                        () -> new InputException(file + " holds no metrics. Make a recording with 'sonde record'."));
    }

    public static Optional<LayeredRun> tryToRead(Path file) {
        RepeatableProfile source = new RepeatableProfile(file, 0);
        LayeredRunReader reader = new LayeredRunReader(source);
        return reader.finish(source.read(reader));
    }

    public Path file() {
        return source.file();
    }

    public List<String> warnings() {
        return Stream.concat(info.warnings().stream(), result == null ? Stream.empty() : result.warnings().stream())
                .toList();
    }
}
