package dev.sonde.search.evolve;

import dev.sonde.http.request.Request;
import dev.sonde.search.rules.SlowInputRules;
import dev.sonde.search.rules.Steering;
import dev.sonde.search.trial.Ending;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.TrialRunner;
import io.jenetics.Chromosome;
import io.jenetics.EliteSelector;
import io.jenetics.Genotype;
import io.jenetics.IntegerChromosome;
import io.jenetics.IntegerGene;
import io.jenetics.Phenotype;
import io.jenetics.SinglePointCrossover;
import io.jenetics.TournamentSelector;
import io.jenetics.engine.Engine;
import io.jenetics.engine.EvolutionStart;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs generations of inputs. A gene is an index into the pool, and a chromosome is one user's sequence. */
public final class Evolution {
    /** A smaller rise in mean fitness is no gain. */
    private static final double GAIN = 1.01;

    private final Breeding breeding;
    private final List<Request> pool;
    private final TrialRunner trials;
    private final Scores scores;
    private final Random random;
    private final Genotype<IntegerGene> shape;

    public Evolution(Breeding breeding, List<Request> pool, TrialRunner trials, Scores scores) {
        this.breeding = breeding;
        this.pool = pool;
        this.trials = trials;
        this.scores = scores;
        this.random = new Random(breeding.seed());
        this.shape = Genotype.of(IntegerChromosome.of(0, pool.size(), breeding.length()), breeding.users());
    }

    /**
     * Evolves until a limit is reached. The genetic strategy puts the favourites into its first generation before any
     * other request.
     */
    public Ending run(List<Request> favourites, Consumer<Generation> onGeneration) {
        return RandomRegistry.with(random, same -> evolve(favourites, onGeneration));
    }

    private Ending evolve(List<Request> favourites, Consumer<Generation> onGeneration) {
        boolean genetic = breeding.strategy() == Strategy.GENETIC;
        Engine<IntegerGene, Double> engine = engine();
        ISeq<Phenotype<IntegerGene, Double>> population = ISeq.empty();
        Steering steering = new Steering(pool, breeding.users(), breeding.length(), random);
        double bestMean = 0;
        int stalled = 0;
        for (int number = 1; number <= breeding.generations(); number++) {
            Optional<Ending> ending = ending();
            if (ending.isPresent()) {
                return ending.get();
            }
            scores.beginRound();
            if (breeding.strategy() == Strategy.RULES) {
                List<Input> steered = steering.next(SlowInputRules.learn(scores.all(), random), breeding.population());
                population = evaluate(born(steered.stream().map(this::genotype)));
            } else if (!genetic) {
                population = evaluate(born(Stream.generate(shape::newInstance)));
            } else if (number == 1) {
                population = evaluate(born(dealt(favourites)));
            } else {
                population =
                        engine.evolve(EvolutionStart.of(population, number)).population();
            }
            DoubleSummaryStatistics fitness = population.stream()
                    .flatMapToDouble(one -> scores.of(input(one.genotype())).stream())
                    .summaryStatistics();
            if (fitness.getCount() > 0) {
                onGeneration.accept(new Generation(fitness.getMax(), fitness.getAverage(), (int) fitness.getCount()));
            }
            stalled = fitness.getAverage() > GAIN * bestMean ? 0 : stalled + 1;
            bestMean = stalled == 0 ? fitness.getAverage() : bestMean;
            if (breeding.strategy() != Strategy.RANDOM && breeding.stall() > 0 && stalled >= breeding.stall()) {
                return ending().orElse(Ending.STALLED);
            }
        }
        return ending().orElse(Ending.GENERATIONS);
    }

    private Optional<Ending> ending() {
        return trials.ending()
                .or(() -> Optional.of(Ending.TIMEOUTS)
                        .filter(none -> pool.stream().allMatch(trials::isBarred)));
    }

    private Engine<IntegerGene, Double> engine() {
        TournamentSelector<IntegerGene, Double> tournament =
                new TournamentSelector<>(breeding.operators().tournament());
        return new Engine.Builder<IntegerGene, Double>(this::evaluate, shape)
                .executor(Runnable::run)
                .populationSize(breeding.population())
                .offspringSelector(tournament)
                .survivorsSelector(new EliteSelector<>(1, tournament))
                // The best individual survives; all others are bred.
                .survivorsSize(1)
                .maximalPhenotypeAge(Integer.MAX_VALUE)
                .alterers(
                        new SinglePointCrossover<>(breeding.operators().crossover()),
                        new RepeatingMutator(breeding.operators().mutation()))
                .build();
    }

    /**
     * The first generation. It takes the pool in shuffled order, so that no request is left out while another appears
     * twice.
     */
    private Stream<Genotype<IntegerGene>> dealt(List<Request> favourites) {
        int places = breeding.population() * breeding.users() * breeding.length();
        List<Integer> genes =
                new ArrayList<>(favourites.stream().map(pool::indexOf).toList());
        while (genes.size() < places) {
            List<Integer> deck =
                    new ArrayList<>(IntStream.range(0, pool.size()).boxed().toList());
            Collections.shuffle(deck, random);
            genes.addAll(deck);
        }
        List<Integer> hand = genes.subList(0, places);
        Collections.shuffle(hand, random);
        Deque<Integer> left = new ArrayDeque<>(hand);
        return Stream.generate(() -> Genotype.of(
                Stream.generate(() -> sequence(left)).limit(breeding.users()).toList()));
    }

    private IntegerChromosome sequence(Deque<Integer> genes) {
        return IntegerChromosome.of(Stream.generate(() -> IntegerGene.of(genes.remove(), 0, pool.size()))
                .limit(breeding.length())
                .toList());
    }

    private ISeq<Phenotype<IntegerGene, Double>> born(Stream<Genotype<IntegerGene>> genotypes) {
        return genotypes
                .limit(breeding.population())
                .map(genotype -> Phenotype.<IntegerGene, Double>of(genotype, 1))
                .collect(ISeq.toISeq());
    }

    private ISeq<Phenotype<IntegerGene, Double>> evaluate(Seq<Phenotype<IntegerGene, Double>> population) {
        scores.measure(population.stream().map(one -> input(one.genotype())).toList());
        return population.stream()
                .map(one -> one.withFitness(scores.of(input(one.genotype())).orElse(0)))
                .collect(ISeq.toISeq());
    }

    private Genotype<IntegerGene> genotype(Input input) {
        return Genotype.of(input.users().stream()
                .map(user ->
                        sequence(user.stream().map(pool::indexOf).collect(Collectors.toCollection(ArrayDeque::new))))
                .toList());
    }

    private Input input(Genotype<IntegerGene> genotype) {
        return new Input(genotype.stream().map(this::requests).toList());
    }

    private List<Request> requests(Chromosome<IntegerGene> sequence) {
        return sequence.stream().map(gene -> request(gene.allele())).toList();
    }

    /** The gene of a barred request stands for the next one in the pool. */
    private Request request(int gene) {
        for (int i = 0; i < pool.size(); i++) {
            Request request = pool.get((gene + i) % pool.size());
            if (!trials.isBarred(request)) {
                return request;
            }
        }
        return pool.get(gene);
    }
}
