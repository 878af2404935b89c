package dev.sonde.app.search;

import dev.sonde.app.Progress;
import dev.sonde.common.Amounts;
import dev.sonde.search.SearchStatus;
import dev.sonde.search.evolve.Generation;
import java.util.List;

/** Shows a search's progress: a line for each generation, and on a terminal a live line beneath. */
final class SearchProgress {
    private final Progress progress;
    private final String unit;
    private int shown;
    private SearchStatus.Phase phase = SearchStatus.Phase.WARMING_UP;

    SearchProgress(Progress progress, String unit) {
        this.progress = progress;
        this.unit = unit;
    }

    /** Returns whether the search should go on. */
    boolean show(SearchStatus status) {
        String left = status.timeLeft().toSeconds() + " s left";
        List<Generation> generations = status.generations();
        for (; shown < generations.size(); shown++) {
            Generation generation = generations.get(shown);
            progress.step("generation " + (shown + 1) + ": best " + Amounts.of(generation.best(), unit) + ", mean "
                    + Amounts.of(generation.mean(), unit) + ", " + left);
        }
        if (status.phase() != phase) {
            switch (status.phase()) {
                case GROWING -> progress.step("Growing values, " + left + ".");
                case MEASURING_AGAIN -> progress.step("Measuring the leaders again, alone.");
                case EXPLAINING -> progress.step("Shrinking what was found, " + left + ".");
                default -> {}
            }
        }
        phase = status.phase();
        String doing = switch (phase) {
            case WARMING_UP -> "warming up";
            case EVOLVING -> "generation " + (shown + 1);
            case GROWING -> "growing";
            case MEASURING_AGAIN -> "measuring";
            case EXPLAINING -> "shrinking";
        };
        progress.status(doing + ": " + Amounts.plural(status.requestsSent(), "request") + " sent, " + left);
        return !progress.stopRequested();
    }
}
