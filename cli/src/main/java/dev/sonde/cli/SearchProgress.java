package dev.sonde.cli;

import dev.sonde.report.text.Amounts;
import dev.sonde.search.SearchStatus;
import dev.sonde.search.evolve.Generation;
import java.util.List;

/** Shows a search's progress: a line for each generation, and on a terminal a live line beneath. */
final class SearchProgress {
    private final Output output;
    private final String unit;
    private int shown;
    private SearchStatus.Phase phase = SearchStatus.Phase.WARMING_UP;

    SearchProgress(Output output, String unit) {
        this.output = output;
        this.unit = unit;
    }

    void show(SearchStatus progress) {
        String left = progress.timeLeft().toSeconds() + " s left";
        List<Generation> generations = progress.generations();
        for (; shown < generations.size(); shown++) {
            Generation generation = generations.get(shown);
            output.step("generation " + (shown + 1) + ": best " + Amounts.of(generation.best(), unit) + ", mean "
                    + Amounts.of(generation.mean(), unit) + ", " + left);
        }
        if (progress.phase() != phase) {
            switch (progress.phase()) {
                case GROWING -> output.step("Growing values, " + left + ".");
                case MEASURING_AGAIN -> output.step("Measuring the leaders again, alone.");
                case EXPLAINING -> output.step("Shrinking what was found, " + left + ".");
                default -> {}
            }
        }
        phase = progress.phase();
        String doing = switch (phase) {
            case WARMING_UP -> "warming up";
            case EVOLVING -> "generation " + (shown + 1);
            case GROWING -> "growing";
            case MEASURING_AGAIN -> "measuring";
            case EXPLAINING -> "shrinking";
        };
        output.status(doing + ": " + Amounts.plural(progress.requestsSent(), "request") + " sent, " + left);
    }
}
