package dev.sonde.search.evolve;

import io.jenetics.Chromosome;
import io.jenetics.IntegerGene;
import io.jenetics.Mutator;
import io.jenetics.MutatorResult;
import io.jenetics.util.MSeq;
import java.util.random.RandomGenerator;

/**
 * Replaces a request by one from the pool or, as often, by another of its own sequence. Doing more of what is already
 * slow is the likeliest gain, and drawing that request again from a large pool would take hundreds of tries.
 */
final class RepeatingMutator extends Mutator<IntegerGene, Double> {
    RepeatingMutator(double probability) {
        super(probability);
    }

    @Override
    protected MutatorResult<Chromosome<IntegerGene>> mutate(
            Chromosome<IntegerGene> sequence, double chance, RandomGenerator random) {
        MSeq<IntegerGene> genes = MSeq.of(sequence);
        int mutations = 0;
        for (int i = 0; i < genes.length(); i++) {
            if (random.nextDouble() < chance) {
                boolean repeat = genes.length() > 1 && random.nextBoolean();
                IntegerGene old = genes.get(i);
                genes.set(i, repeat ? sequence.get(random.nextInt(genes.length())) : old.newInstance());
                mutations++;
            }
        }
        return new MutatorResult<>(sequence.newInstance(genes.toISeq()), mutations);
    }
}
