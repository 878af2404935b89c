package dev.sonde.report.mine;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.mine.code.Flow;
import dev.sonde.mine.finding.CostlyPattern;
import dev.sonde.mine.finding.CostlyPatterns;
import dev.sonde.mine.match.Corpus;
import dev.sonde.mine.span.Frequent;
import dev.sonde.profile.Event;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code mine} found. */
public sealed interface MineResult {
    Basis basis();

    /**
     * What was mined.
     *
     * @param level {@code block} or {@code instruction}
     * @param event what the weights measure; null for the user's own graphs, as is {@code samples}
     * @param stoppedBy the limit that ended the mining early, if one did
     */
    record Basis(
            String kind,
            String level,
            int totalGraphs,
            long totalNodes,
            @Nullable String event,
            @Nullable Long samples,
            double estimatedShare,
            boolean complete,
            @Nullable String stoppedBy) {
        public static Basis of(Flow flow, Corpus corpus, boolean inBlocks, @Nullable String stoppedBy) {
            Event event = flow.event();
            return new Basis(
                    "mine",
                    inBlocks ? "block" : "instruction",
                    flow.graphs().size(),
                    corpus.nodes(),
                    event == null ? null : event.name(),
                    event == null ? null : flow.samples(),
                    flow.estimatedShare(),
                    stoppedBy == null,
                    stoppedBy);
        }
    }

    /**
     * Every frequent pattern, up to a limit.
     *
     * @param found how many there are without that limit
     */
    record All(
            @JsonUnwrapped Basis basis,
            List<String> warnings,
            @JsonIgnore Corpus corpus,
            @JsonIgnore List<Frequent> shown,
            @JsonIgnore int found)
            implements MineResult {
        /** There may be millions, so each is spelled out only when it is read. */
        public Stream<Frequent.Written> written() {
            return shown.stream().map(one -> one.written(corpus));
        }

        @JsonProperty
        Iterator<Frequent.Written> patterns() {
            return written().iterator();
        }
    }

    /**
     * A few patterns, as {@link CostlyPatterns} chose them.
     *
     * @param totalWeight of all graphs
     */
    record Chosen(
            @JsonUnwrapped Basis basis,
            List<String> warnings,
            boolean costly,
            List<CostlyPattern> patterns,
            @JsonIgnore double totalWeight)
            implements MineResult {}
}
