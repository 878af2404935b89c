package dev.sonde.search.trial;

import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.replay.SavedRequest;
import dev.sonde.search.trace.Fitness;
import java.util.List;

/**
 * One run of an input.
 *
 * @param users what each user sent, which is less than the input where a request got no answer or the budget ended
 * @param complete whether it ran to its end, with no request cut off by the budget or refused with 429
 */
public record Trial(Input input, List<List<Observation>> users, boolean complete) {
    /** Under time fitness the slowest user's total, since users run side by side; otherwise the sum of all. */
    public double cost(Fitness fitness) {
        var totals = users.stream()
                .mapToDouble(user ->
                        user.stream().mapToDouble(one -> one.cost(fitness)).sum());
        return fitness == Fitness.TIME ? totals.max().orElse(0) : totals.sum();
    }

    public List<Observation> observations() {
        return users.stream().flatMap(List::stream).toList();
    }

    public boolean timedOut() {
        return observations().stream().anyMatch(Observation::timedOut);
    }

    public SavedInput saved() {
        return new SavedInput(users.stream()
                .map(user -> user.stream()
                        .map(one -> SavedRequest.of(one.request(), one.exchange()))
                        .toList())
                .toList());
    }
}
