package dev.sonde.search.grow;

import dev.sonde.common.stats.Quantiles;
import dev.sonde.http.request.Request;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Budget;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.trial.TrialRunner;
import dev.sonde.search.value.MutationLimits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Grows slow inputs from the given ones, in rounds of mutating small inputs and enlarging the best of them. */
public final class Growth {
    /** Mutants stay within this many bytes over their route's given size, since small inputs are quick to try. */
    private static final int[] EXTRA_BYTES = {400, 3000};

    /** For each round, the shares of the phase's budget at which its mutating and its enlarging end. */
    private static final double[][] SHARES = {{0.4, 0.65}, {0.85, 1}};

    private static final double DIGITS_SHARE = 0.2;

    private static final int BATCH = 100;
    private static final double BATCH_MILLIS = 400;
    private static final int DRAWS_FOR_A_BATCH = 2000;
    private static final int MUTANTS_WITHOUT_GAIN = 1200;
    private static final int MAX_REMEMBERED = 500_000;
    private static final int STARTS = 30;
    private static final int MAX_GROWN = 8;

    /** A grown input counts if it costs this many times its route's usual cost, and ten resolutions more. */
    private static final double NOTABLE = 5;

    private final MutationLimits limits;
    private final Fitness fitness;
    private final VariantRunner variantRunner;
    private final RandomDraws draws;
    private final SpliceValues spliceValues;
    private final Mutation mutation;
    private final BestCosts bestCosts = new BestCosts();
    private final Set<Integer> tried = new HashSet<>();
    private final Map<String, List<MeasuredInput>> given = new HashMap<>();
    private double quickMillis;

    public Growth(List<Request> pool, TrialRunner trials, MutationLimits limits, Fitness fitness, long seed) {
        this.limits = limits;
        this.fitness = fitness;
        this.variantRunner = new VariantRunner(trials);
        this.draws = new RandomDraws(new Random(seed));
        this.spliceValues = new SpliceValues(draws);
        this.mutation = new Mutation(draws, spliceValues, pool);
        pool.forEach(spliceValues::add);
    }

    /**
     * Spends what the budget allows now.
     *
     * @param seeds typical runs of the given requests, and of sequences that end with a slow one
     * @return inputs that are far slower than what they grew from, each in its own way, the slowest for its size first
     */
    public List<Trial> run(List<Trial> seeds, Budget budget) {
        List<MeasuredInput> starts = seeds.stream()
                .flatMap(trial -> MeasuredInput.of(trial).stream())
                .toList();
        for (MeasuredInput start : starts) {
            given.computeIfAbsent(start.route(), route -> new ArrayList<>()).add(start);
            bestCosts.offerCounts(start);
            bestCosts.offerTimes(start);
        }
        quickMillis = Quantiles.median(starts, MeasuredInput::millis) + 1;
        double from = budget.spent();
        double span = budget.allowed() - from;
        EnlargementPhase enlarging = new EnlargementPhase(variantRunner, limits);
        List<MeasuredInput> largestInputs = new ArrayList<>();
        if (limits.requests() == 1) {
            budget.allow(from + span * DIGITS_SHARE);
            largestInputs.addAll(enlarging.digits(starts));
        }
        for (int round = 0; round < EXTRA_BYTES.length && !starts.isEmpty(); round++) {
            budget.allow(from + span * SHARES[round][0]);
            mutate(EXTRA_BYTES[round]);
            budget.allow(from + span * SHARES[round][1]);
            largestInputs.addAll(enlarging.from(bestInputs(), budget));
        }
        largestInputs.addAll(bestCosts.ofRoutes());
        largestInputs.removeIf(
                largest -> starts.stream().anyMatch(start -> start.input().equals(largest.input())));
        return distinct(largestInputs);
    }

    private List<MeasuredInput> bestInputs() {
        Map<Input, MeasuredInput> bestInputs = new LinkedHashMap<>();
        List<List<MeasuredInput>> kinds = List.of(bestCosts.ofMethods(), bestCosts.ofRoutes());
        for (int rank = 0; rank < STARTS; rank++) {
            for (List<MeasuredInput> kind : kinds) {
                kind.stream().skip(rank).findFirst().ifPresent(one -> bestInputs.putIfAbsent(one.input(), one));
            }
        }
        return List.copyOf(bestInputs.values());
    }

    private void mutate(int extraBytes) {
        for (int withoutGain = 0; withoutGain < MUTANTS_WITHOUT_GAIN && !variantRunner.isOver(); ) {
            List<Input> mutants = mutants(extraBytes);
            if (mutants.isEmpty()) {
                return;
            }
            withoutGain += mutants.size();
            List<MeasuredInput> slow = new ArrayList<>();
            Collection<MeasuredInput> done = variantRunner.run(mutants).values();
            quickMillis = Quantiles.of(done, MeasuredInput::millis, 0.5) + 1;
            for (MeasuredInput one : done) {
                if (bestCosts.offerCounts(one)) {
                    spliceValues.add(one.last().request());
                    withoutGain = 0;
                }
                if (bestCosts.beatsBestTime(one)) {
                    slow.add(one);
                }
            }
            for (MeasuredInput one : variantRunner.confirm(slow)) {
                withoutGain = bestCosts.offerTimes(one) ? 0 : withoutGain;
            }
        }
    }

    private List<Input> mutants(int extraBytes) {
        List<MeasuredInput> ofMethods = bestCosts.ofMethods();
        List<MeasuredInput> ofRoutes = bestCosts.ofRoutes();
        List<Input> mutants = new ArrayList<>();
        double millis = 0;
        for (int draw = 0; draw < DRAWS_FOR_A_BATCH && mutants.size() < BATCH && millis < BATCH_MILLIS; draw++) {
            List<MeasuredInput> bestInputs = ofMethods.isEmpty() || draws.chance(0.35) ? ofRoutes : ofMethods;
            MeasuredInput parent =
                    draws.chance(0.5) ? bestInputs.get(draws.magnitude(bestInputs.size()) - 1) : draws.pick(bestInputs);
            // A slow parent is chosen less often, so that each parent gets about the same time and none uses up the
            // budget.
            if (parent.millis() > limits.millis() / 4 || !draws.chance(3 * quickMillis / parent.millis())) {
                continue;
            }
            Input child = mutation.apply(parent.input()).orElse(null);
            if (child != null && isSmall(child, parent, extraBytes) && variantRunner.isOpen(child) && isNew(child)) {
                mutants.add(child);
                millis += parent.millis();
            }
        }
        return mutants;
    }

    private boolean isSmall(Input child, MeasuredInput parent, int extraBytes) {
        int usual = (int) Quantiles.median(given.getOrDefault(parent.route(), List.of(parent)), MeasuredInput::bytes);
        int most = Math.max(MutationLimits.largestSize(parent.input()), usual + extraBytes);
        return MutationLimits.largestSize(child) <= most && limits.allow(child, parent.input());
    }

    private boolean isNew(Input input) {
        if (tried.size() == MAX_REMEMBERED) {
            tried.clear();
        }
        return tried.add(input.hashCode());
    }

    private List<Trial> distinct(List<MeasuredInput> largestInputs) {
        List<MeasuredInput> kept = new ArrayList<>();
        List<WorkShares> keptShares = new ArrayList<>();
        largestInputs.sort(Comparator.comparingDouble(largest -> -largest.cost(fitness)));
        for (MeasuredInput largest : largestInputs) {
            double usual =
                    Quantiles.of(given.getOrDefault(largest.route(), List.of(largest)), one -> one.cost(fitness), 0.25);
            WorkShares shares = WorkShares.of(largest.last().trace().counts().workByMethod());
            boolean known = largest.last().isCounted()
                    ? keptShares.stream().anyMatch(shares::isLike)
                    : kept.stream()
                            .anyMatch(one -> one.place().equals(largest.place())
                                    && !one.last().isCounted());
            if (!known && largest.cost(fitness) >= NOTABLE * usual + 10 * fitness.resolution()) {
                kept.add(largest);
                keptShares.add(shares);
            }
        }
        return kept.stream()
                .sorted(Comparator.comparingDouble(largest -> -largest.perByte(largest.cost(fitness))))
                .limit(MAX_GROWN)
                .map(MeasuredInput::trial)
                .toList();
    }
}
