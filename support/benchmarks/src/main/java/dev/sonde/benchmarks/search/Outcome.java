package dev.sonde.benchmarks.search;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sonde.profile.Method;
import dev.sonde.search.SearchResult;
import dev.sonde.search.evolve.Generation;
import java.util.List;
import java.util.Map;

/**
 * One search, as it is saved.
 *
 * @param seconds without the time spent on ranking in mid-search
 * @param generations those that the budget did not cut short
 * @param bestMillis the median of new measurements of the input that the search put first
 * @param best that input's requests
 * @param rankings the head of each ranking at the end
 * @param byGeneration the ranks of the delays by contrast after each {@link #rankedGeneration}, if followed
 */
record Outcome(
        long requests,
        double seconds,
        List<Generation> generations,
        double bestMillis,
        List<String> best,
        Map<Ranking, List<Method>> rankings,
        List<Ranks> byGeneration,
        @JsonProperty("footing") SearchResult.Evidence evidence,
        List<String> warnings) {
    /** 1, 2, 4 and so on: a ranking takes longer than a generation does. */
    static int rankedGeneration(int index) {
        return 1 << index;
    }

    double lastMeanMillis() {
        return generations.get(generations.size() - 1).mean();
    }

    List<Method> ranking(Ranking ranking) {
        return rankings.getOrDefault(ranking, List.of());
    }
}
