package dev.sonde.search.rules;

import dev.sonde.http.request.Request;
import dev.sonde.search.trial.Input;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Makes generations of inputs from a pool, most of which satisfy a rule for slow inputs. One serves a whole search. */
public final class Steering {
    /** One input in so many is random, to find what no rule knows yet. */
    private static final int EXPLORE_EVERY = 5;

    /** An early choice can leave no room for a later demand. */
    private static final int ATTEMPTS = 4;

    private static final int REMEMBERED = 16;

    /**
     * The requests that rules have asked for, oldest first. What all recent inputs share no longer tells slow from
     * fast, and drops out of the rules although it still matters.
     */
    private final Map<Feature, List<RequestFeatures>> asked = new LinkedHashMap<>();

    private final List<RequestFeatures> pool;
    private final int users;
    private final int length;
    private final RandomGenerator random;

    public Steering(List<Request> pool, int users, int length, RandomGenerator random) {
        if (pool.isEmpty() || users < 1 || length < 1) {
            throw new IllegalArgumentException("An input needs a pool, a user and a length");
        }
        this.pool = pool.stream().map(RequestFeatures::of).toList();
        this.users = users;
        this.length = length;
        this.random = random;
    }

    /** The rules take turns. One that the pool cannot satisfy passes its turn on; with none left, inputs are random. */
    public List<Input> next(SlowInputRules rules, int count) {
        List<List<Condition>> all = rules.conditions();
        all.forEach(rule -> rule.forEach(this::remember));
        List<Input> inputs = new ArrayList<>();
        int turn = 0;
        for (int number = 1; number <= count; number++) {
            Optional<Input> input = Optional.empty();
            for (int i = 0; number % EXPLORE_EVERY != 0 && i < all.size() && input.isEmpty(); i++) {
                input = satisfying(all.get(turn++ % all.size()), favourites());
            }
            inputs.add(input.or(() -> satisfying(List.of(), List.of())).orElseThrow());
        }
        return inputs;
    }

    private void remember(Condition condition) {
        Feature feature = condition.feature();
        if (condition.atLeast() && feature instanceof Feature.Before order) {
            remember(new Condition(order.first(), true, 1));
            remember(new Condition(order.then(), true, 1));
            return;
        }
        List<RequestFeatures> wanted = pool.stream().filter(condition::wants).toList();
        if (!wanted.isEmpty()) {
            asked.remove(feature);
            asked.put(feature, wanted);
            if (asked.size() > REMEMBERED) {
                asked.remove(asked.keySet().iterator().next());
            }
        }
    }

    /** Each input leaves some out, so that later rules can tell which of them matter. */
    private List<List<RequestFeatures>> favourites() {
        return asked.values().stream().filter(wanted -> random.nextInt(3) > 0).toList();
    }

    Optional<Input> satisfying(List<Condition> rule, List<List<RequestFeatures>> favourites) {
        return Stream.generate(() -> new InputDraft(rule, users, length, random).build(pool, favourites))
                .limit(ATTEMPTS)
                .flatMap(Optional::stream)
                .findFirst();
    }
}
