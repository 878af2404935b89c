package dev.sonde.search.grow;

import dev.sonde.http.request.Request;
import dev.sonde.search.trial.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Changes an input of one user. Its last request is the one that is measured; those before it prepare the server. */
final class Mutation {
    private static final double SEQUENCE_SHARE = 0.2;
    private static final double ONE_MORE = 0.35;

    private final RandomDraws draws;
    private final ValueMutation values;
    private final List<Request> pool;
    private final List<Request> writes;

    Mutation(RandomDraws draws, SpliceValues spliceValues, List<Request> pool) {
        this.draws = draws;
        this.values = new ValueMutation(draws, spliceValues);
        this.pool = pool;
        this.writes = pool.stream().filter(Request::isWrite).toList();
    }

    /** Nothing if the changes that were drawn were not allowed. */
    Optional<Input> apply(Input parent) {
        List<Request> requests = new ArrayList<>(parent.requests());
        do {
            boolean isSequence = requests.size() > 1;
            if (draws.chance(isSequence ? 0.5 : SEQUENCE_SHARE)) {
                changeSequence(requests);
            } else {
                int step = draws.below(requests.size());
                values.apply(requests.get(step)).ifPresent(changed -> requests.set(step, changed));
            }
        } while (draws.chance(ONE_MORE));
        return Optional.of(new Input(List.of(requests))).filter(child -> !child.equals(parent));
    }

    private void changeSequence(List<Request> requests) {
        int before = requests.size() - 1;
        int step = draws.below(before);
        int kind = before == 0 ? 0 : draws.below(4);
        if (kind == 1) {
            requests.remove(step);
        } else if (kind == 2) {
            Request original = requests.get(step);
            for (int copies = draws.magnitude(before); copies > 0; copies--) {
                requests.add(step, draws.chance(0.5) ? values.apply(original).orElse(original) : original);
            }
        } else {
            requests.add(draws.below(before + 1), draws.pick(writes.isEmpty() || draws.chance(0.25) ? pool : writes));
        }
    }
}
