package dev.sonde.search.rules;

import dev.sonde.search.trial.Input;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** One input, built to satisfy a rule: first what the rule demands, then anything that it does not forbid. */
final class InputDraft {
    /** Narrow demands come first, since what meets them also counts towards the wide ones. */
    private static final List<Class<?>> NARROWEST_FIRST =
            List.of(Feature.Single.class, Feature.Greatest.class, Feature.Before.class, Feature.Route.class);

    private final List<Condition> floors;
    private final List<Condition> ceilings;
    private final List<List<RequestFeatures>> users;
    private final int length;
    private final RandomGenerator random;

    InputDraft(List<Condition> rule, int users, int length, RandomGenerator random) {
        this.floors = rule.stream()
                .filter(Condition::atLeast)
                .sorted(Comparator.comparingInt(
                        floor -> NARROWEST_FIRST.indexOf(floor.feature().getClass())))
                .toList();
        this.ceilings = rule.stream().filter(condition -> !condition.atLeast()).toList();
        this.users = Stream.<List<RequestFeatures>>generate(ArrayList::new)
                .limit(users)
                .toList();
        this.length = length;
        this.random = random;
    }

    /**
     * Nothing where the pool or the room does not allow it. A random share of the spare places goes to the
     * {@code favourites}: inputs that only just met a bound could never teach a higher one.
     */
    Optional<Input> build(List<RequestFeatures> pool, List<List<RequestFeatures>> favourites) {
        for (Condition floor : floors) {
            if (!meet(floor, pool)) {
                return Optional.empty();
            }
        }
        double share = favourites.isEmpty() ? 0 : random.nextDouble();
        List<RequestFeatures> open = new ArrayList<>(pool);
        for (List<RequestFeatures> user : users) {
            while (user.size() < length) {
                boolean favoured = random.nextDouble() < share && insert(any(any(favourites)), user, length);
                if (!favoured && !insertAny(open, user, length)) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(new Input(users.stream()
                .map(user -> user.stream().map(RequestFeatures::request).toList())
                .toList()));
    }

    /** State may belong to a user, as a cart does, or to all: so a count is met by one user first, or by all in turn. */
    private boolean meet(Condition floor, List<RequestFeatures> pool) {
        List<RequestFeatures> wanted =
                new ArrayList<>(pool.stream().filter(floor::wants).toList());
        boolean inTurn = !(floor.feature() instanceof Feature.Before) && random.nextBoolean();
        Deque<List<RequestFeatures>> waiting = new ArrayDeque<>(users);
        while (!waiting.isEmpty() && !floor.holds(users)) {
            List<RequestFeatures> user = waiting.remove();
            if (user.size() < length
                    && (floor.feature() instanceof Feature.Before order
                            ? extend(order, user, wanted, pool)
                            : insertBest(wanted, user))) {
                if (inTurn) {
                    waiting.addLast(user);
                } else {
                    waiting.addFirst(user);
                }
            }
        }
        return floor.holds(users);
    }

    /** Prefers a request that serves other demands too, which saves room. */
    private boolean insertBest(List<RequestFeatures> wanted, List<RequestFeatures> user) {
        List<RequestFeatures> best = wanted;
        for (Condition floor : floors) {
            List<RequestFeatures> both = best.stream().filter(floor::wants).toList();
            best = both.isEmpty() || floor.holds(users) ? best : both;
        }
        return insertAny(new ArrayList<>(best), user, length) || insertAny(wanted, user, length);
    }

    private boolean extend(
            Feature.Before order,
            List<RequestFeatures> user,
            List<RequestFeatures> firsts,
            List<RequestFeatures> pool) {
        for (int place = user.size() - 1; place >= 0; place--) {
            if (user.get(place).route().equals(order.then())) {
                return insertAny(firsts, user, place);
            }
        }
        List<RequestFeatures> lasts =
                pool.stream().filter(one -> one.route().equals(order.then())).toList();
        return !lasts.isEmpty() && insertAt(any(lasts), user, user.size());
    }

    /** Strikes from {@code open} what does not fit, so that nothing is tried twice in vain. */
    private boolean insertAny(List<RequestFeatures> open, List<RequestFeatures> user, int latest) {
        while (!open.isEmpty()) {
            int index = random.nextInt(open.size());
            if (insert(open.get(index), user, latest)) {
                return true;
            }
            open.set(index, open.get(open.size() - 1));
            open.remove(open.size() - 1);
        }
        return false;
    }

    /** At a random place up to {@code latest}, or at either end where the rule forbids that order. */
    private boolean insert(RequestFeatures request, List<RequestFeatures> user, int latest) {
        int end = Math.min(latest, user.size());
        return insertAt(request, user, random.nextInt(end + 1))
                || insertAt(request, user, 0)
                || insertAt(request, user, end);
    }

    private boolean insertAt(RequestFeatures request, List<RequestFeatures> user, int place) {
        user.add(place, request);
        if (ceilings.stream().allMatch(ceiling -> ceiling.holds(users))) {
            return true;
        }
        user.remove(place);
        return false;
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
