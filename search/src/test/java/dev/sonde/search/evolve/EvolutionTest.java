package dev.sonde.search.evolve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.RequestTrace;
import dev.sonde.search.trial.Ending;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.trial.TrialRunner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs the strategies on a simulated server. */
class EvolutionTest {
    private static final List<Request> POOL =
            IntStream.range(0, 100).mapToObj(i -> Request.get("/" + i)).toList();
    private static final Request SLOW = POOL.get(42);

    private static final class Simulation implements TrialRunner {
        final List<Input> sent = new ArrayList<>();
        final List<Generation> generations = new ArrayList<>();
        final ToLongFunction<Request> millis;
        final Scores scores = new Scores(this, Fitness.TIME, trials -> {});

        Simulation(ToLongFunction<Request> millis) {
            this.millis = millis;
        }

        Ending evolve(Strategy strategy, int stall, long seed) {
            Breeding breeding = new Breeding(strategy, 1, 8, 30, 30, new Breeding.Operators(3, 0.3, 0.1), stall, seed);
            return new Evolution(breeding, POOL, this, scores).run(List.of(), generations::add);
        }

        @Override
        public List<Trial> run(List<Input> inputs) {
            sent.addAll(inputs);
            return inputs.stream()
                    .map(input -> new Trial(
                            input,
                            List.of(input.requests().stream().map(this::answer).toList()),
                            true))
                    .toList();
        }

        @Override
        public List<Trial> runUntilTimeout(List<Input> inputs) {
            return run(inputs);
        }

        private Observation answer(Request request) {
            long nanos = millis.applyAsLong(request) * 1_000_000;
            return new Observation(
                    request, new Exchange(Exchange.Outcome.ANSWERED, 200, nanos, "", 1), RequestTrace.NONE);
        }

        @Override
        public Optional<Ending> ending() {
            return Optional.empty();
        }

        @Override
        public boolean isBarred(Request request) {
            return false;
        }

        Generation last() {
            return generations.get(generations.size() - 1);
        }
    }

    private static Simulation oneSlowRequest() {
        return new Simulation(request -> request.equals(SLOW) ? 100 : 1);
    }

    @Test
    void breedingGathersTheSlowRequestFarBeyondRandomSearch() {
        Simulation genetic = oneSlowRequest();
        Simulation random = oneSlowRequest();

        assertThat(genetic.evolve(Strategy.GENETIC, 0, 1)).isEqualTo(Ending.GENERATIONS);
        random.evolve(Strategy.RANDOM, 0, 1);

        assertThat(genetic.generations).hasSize(30);
        assertThat(genetic.last().mean()).isGreaterThan(5 * random.last().mean());
        assertThat(genetic.generations.stream().map(Generation::best).toList()).isSorted();
    }

    @Test
    void theFirstGenerationHoldsTheWholePool() {
        Simulation server = oneSlowRequest();
        server.evolve(Strategy.GENETIC, 1, 1);

        assertThat(server.sent.subList(0, 30).stream().flatMap(input -> input.requests().stream()))
                .containsAll(POOL);
    }

    @Test
    void equalCostsStallAndNoRecentInputButTheRecordIsSentTwice() {
        Simulation server = new Simulation(request -> 5);

        assertThat(server.evolve(Strategy.GENETIC, 3, 1)).isEqualTo(Ending.STALLED);
        assertThat(server.generations).hasSize(4);
        assertThat(server.sent).hasSize(new HashSet<>(server.sent).size() + 1);
    }

    @Test
    void aPauseIsNotRemembered() {
        int[] answers = {0};
        Simulation server = new Simulation(request -> ++answers[0] == 50 ? 900 : 5);
        server.evolve(Strategy.GENETIC, 5, 1);

        assertThat(server.generations).allMatch(generation -> generation.best() == 40);
    }

    @Test
    void whatWasMeasuredInASlowSpellDoesNotOutbreedTheSlowRequest() {
        int[] answers = {0};
        Simulation server = new Simulation(request -> request.equals(SLOW) ? 30 : ++answers[0] < 300 ? 20 : 1);
        server.evolve(Strategy.GENETIC, 0, 1);

        assertThat(server.scores.leaders().get(0).input().requests())
                .filteredOn(SLOW::equals)
                .hasSizeGreaterThan(3);
    }

    @Test
    void aSeedRepeatsTheSearch() {
        List<Simulation> runs = List.of(oneSlowRequest(), oneSlowRequest(), oneSlowRequest());
        runs.get(0).evolve(Strategy.GENETIC, 5, 9);
        runs.get(1).evolve(Strategy.GENETIC, 5, 9);
        runs.get(2).evolve(Strategy.GENETIC, 5, 10);

        assertThat(runs.get(0).sent).isEqualTo(runs.get(1).sent).isNotEqualTo(runs.get(2).sent);
    }
}
