package dev.sonde.cli;

import dev.sonde.mine.code.Flow;
import dev.sonde.mine.match.Corpus;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a mining rests on.
 *
 * @param stoppedBy the limit that ended it early, if one did
 */
record Mined(
        Path file,
        Flow flow,
        Corpus corpus,
        boolean inBlocks,
        @Nullable String stoppedBy,
        List<String> warnings) {}
