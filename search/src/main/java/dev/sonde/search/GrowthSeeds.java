package dev.sonde.search;

import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Observations;
import dev.sonde.search.trial.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What growth starts from, out of the measurements that are already there. */
final class GrowthSeeds {
    private GrowthSeeds() {}

    /** Each request's quickest run, and each leading sequence up to its slowest request. */
    static List<Trial> of(Observations observations, List<Trial> leaders) {
        Comparator<Observation> byTime = Comparator.comparingDouble(one -> one.cost(Fitness.TIME));
        List<Trial> seeds = new ArrayList<>();
        for (Observation first : observations.firsts()) {
            seeds.add(trial(List.of(Collections.min(observations.of(first), byTime))));
        }
        for (Trial leader : leaders) {
            Observation slowest = Collections.max(leader.observations(), byTime);
            leader.users().stream()
                    .filter(user -> user.indexOf(slowest) > 0)
                    .forEach(user -> seeds.add(trial(user.subList(0, user.indexOf(slowest) + 1))));
        }
        return seeds;
    }

    private static Trial trial(List<Observation> steps) {
        return new Trial(
                new Input(List.of(steps.stream().map(Observation::request).toList())), List.of(steps), true);
    }
}
