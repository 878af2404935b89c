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

    /** Of the phase's budget, where each round's mutating and its climbing end. */
    private static final double[][] SHARES = {{0.4, 0.65}, {0.85, 1}};

    private static final double DIGITS_SHARE = 0.2;

    private static final int BATCH = 100;
    private static final double BATCH_MILLIS = 400;
    private static final int DRAWS_FOR_A_BATCH = 2000;
    private static final int MUTANTS_WITHOUT_RECORD = 1200;
    private static final int MAX_REMEMBERED = 500_000;
    private static final int STARTS = 30;
    private static final int MAX_GROWN = 8;

    /** A grown input counts if it costs this many times its route's usual cost, and ten resolutions more. */
    private static final double NOTABLE = 5;

    private final MutationLimits limits;
    private final Fitness fitness;
    private final VariantRunner variantRunner;
    private final RandomDraws dice;
    private final SpliceValues donors;
    private final Mutation mutation;
    private final BestCosts records = new BestCosts();
    private final Set<Integer> tried = new HashSet<>();
    private final Map<String, List<MeasuredInput>> given = new HashMap<>();
    private double quickMillis;

    public Growth(List<Request> pool, TrialRunner trials, MutationLimits limits, Fitness fitness, long seed) {
        this.limits = limits;
        this.fitness = fitness;
        this.variantRunner = new VariantRunner(trials);
        this.dice = new RandomDraws(new Random(seed));
        this.donors = new SpliceValues(dice);
        this.mutation = new Mutation(dice, donors, pool);
        pool.forEach(donors::add);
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
            records.offerCounts(start);
            records.offerClocks(start);
        }
        quickMillis = Quantiles.median(starts, MeasuredInput::millis) + 1;
        double from = budget.spent();
        double span = budget.allowed() - from;
        EnlargementPhase climbing = new EnlargementPhase(variantRunner, limits);
        List<MeasuredInput> tops = new ArrayList<>();
        if (limits.requests() == 1) {
            budget.allow(from + span * DIGITS_SHARE);
            tops.addAll(climbing.digits(starts));
        }
        for (int round = 0; round < EXTRA_BYTES.length && !starts.isEmpty(); round++) {
            budget.allow(from + span * SHARES[round][0]);
            mutate(EXTRA_BYTES[round]);
            budget.allow(from + span * SHARES[round][1]);
            tops.addAll(climbing.from(holders(), budget));
        }
        tops.addAll(records.ofRoutes());
        tops.removeIf(top -> starts.stream().anyMatch(start -> start.input().equals(top.input())));
        return distinct(tops);
    }

    private List<MeasuredInput> holders() {
        Map<Input, MeasuredInput> holders = new LinkedHashMap<>();
        List<List<MeasuredInput>> kinds = List.of(records.ofMethods(), records.ofRoutes());
        for (int rank = 0; rank < STARTS; rank++) {
            for (List<MeasuredInput> kind : kinds) {
                kind.stream().skip(rank).findFirst().ifPresent(one -> holders.putIfAbsent(one.input(), one));
            }
        }
        return List.copyOf(holders.values());
    }

    private void mutate(int extraBytes) {
        for (int barren = 0; barren < MUTANTS_WITHOUT_RECORD && !variantRunner.isOver(); ) {
            List<Input> mutants = mutants(extraBytes);
            if (mutants.isEmpty()) {
                return;
            }
            barren += mutants.size();
            List<MeasuredInput> slow = new ArrayList<>();
            Collection<MeasuredInput> done = variantRunner.run(mutants).values();
            quickMillis = Quantiles.of(done, MeasuredInput::millis, 0.5) + 1;
            for (MeasuredInput one : done) {
                if (records.offerCounts(one)) {
                    donors.add(one.last().request());
                    barren = 0;
                }
                if (records.beatsAClock(one)) {
                    slow.add(one);
                }
            }
            for (MeasuredInput one : variantRunner.confirm(slow)) {
                barren = records.offerClocks(one) ? 0 : barren;
            }
        }
    }

    private List<Input> mutants(int extraBytes) {
        List<MeasuredInput> ofMethods = records.ofMethods();
        List<MeasuredInput> ofRoutes = records.ofRoutes();
        List<Input> mutants = new ArrayList<>();
        double millis = 0;
        for (int draw = 0; draw < DRAWS_FOR_A_BATCH && mutants.size() < BATCH && millis < BATCH_MILLIS; draw++) {
            List<MeasuredInput> holders = ofMethods.isEmpty() || dice.chance(0.35) ? ofRoutes : ofMethods;
            MeasuredInput parent =
                    dice.chance(0.5) ? holders.get(dice.magnitude(holders.size()) - 1) : dice.pick(holders);
            // A parent gets time, not turns: a slow one would otherwise use up the budget.
            if (parent.millis() > limits.millis() / 4 || !dice.chance(3 * quickMillis / parent.millis())) {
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
        int bytes =
                child.requests().stream().mapToInt(MutationLimits::size).max().orElse(0);
        int usual = (int) Quantiles.median(given.getOrDefault(parent.route(), List.of(parent)), MeasuredInput::bytes);
        int parents = parent.input().requests().stream()
                .mapToInt(MutationLimits::size)
                .max()
                .orElse(0);
        return bytes <= Math.max(parents, usual + extraBytes) && limits.allow(child, parent.input());
    }

    private boolean isNew(Input input) {
        if (tried.size() == MAX_REMEMBERED) {
            tried.clear();
        }
        return tried.add(input.hashCode());
    }

    private List<Trial> distinct(List<MeasuredInput> tops) {
        List<MeasuredInput> kept = new ArrayList<>();
        List<WorkShares> keptShares = new ArrayList<>();
        tops.sort(Comparator.comparingDouble(top -> -top.cost(fitness)));
        for (MeasuredInput top : tops) {
            double usual = Quantiles.of(given.getOrDefault(top.route(), List.of(top)), one -> one.cost(fitness), 0.25);
            WorkShares shares = WorkShares.of(top.last().trace().counts().workByMethod());
            boolean known = top.last().isCounted()
                    ? keptShares.stream().anyMatch(shares::isLike)
                    : kept.stream()
                            .anyMatch(one -> one.place().equals(top.place())
                                    && !one.last().isCounted());
            if (!known && top.cost(fitness) >= NOTABLE * usual + 10 * fitness.resolution()) {
                kept.add(top);
                keptShares.add(shares);
            }
        }
        return kept.stream()
                .sorted(Comparator.comparingDouble(top -> -top.perByte(top.cost(fitness))))
                .limit(MAX_GROWN)
                .map(MeasuredInput::trial)
                .toList();
    }
}
