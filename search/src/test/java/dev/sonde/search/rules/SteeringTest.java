package dev.sonde.search.rules;

import static dev.sonde.search.rules.Simulated.ADD;
import static dev.sonde.search.rules.Simulated.CART;
import static dev.sonde.search.rules.Simulated.costs;
import static dev.sonde.search.rules.Simulated.count;
import static dev.sonde.search.rules.Simulated.pool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.request.Request;
import dev.sonde.search.trial.Input;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;

class SteeringTest {
    private final Random random = new Random(1);

    /** The mean cost in the tenth round of 30 inputs, learned from noisy measurements, over that of random inputs. */
    static double gain(List<Request> pool, int users, int length, ToDoubleFunction<Input> cost, long seed) {
        Random random = new Random(seed);
        Steering steering = new Steering(pool, users, length, random);
        Map<Input, Double> costs = new HashMap<>();
        List<Input> round = List.of();
        for (int i = 0; i < 10; i++) {
            round = steering.next(SlowInputRules.learn(costs, random), 30);
            round.forEach(input -> costs.put(input, cost.applyAsDouble(input) * Math.exp(0.1 * random.nextGaussian())));
        }
        return mean(round, cost) / mean(steering.next(Simulated.NONE, 1000), cost);
    }

    private static double mean(List<Input> inputs, ToDoubleFunction<Input> cost) {
        return inputs.stream().mapToDouble(cost).average().orElseThrow();
    }

    @Test
    void costRisesFarAboveRandom() {
        for (int seed = 0; seed < 3; seed++) {
            assertThat(gain(pool(10, ADD, CART), 1, 8, Simulated::cart, seed)).isGreaterThan(5);
            assertThat(gain(pool(99, CART), 1, 4, input -> 4 + 50 * count(input, CART), seed))
                    .isGreaterThan(5);
            assertThat(gain(pool(30, ADD, CART), 5, 50, Simulated::cart, seed)).isGreaterThan(5);
        }
    }

    @Test
    void fourInFiveSatisfyTheRuleAndTheRestExplore() {
        SlowInputRules rules =
                SlowInputRules.learn(costs(pool(10, CART), 4, 200, input -> count(input, CART) > 0 ? 9 : 1), random);
        List<Input> inputs = new Steering(pool(2000, CART), 2, 3, random).next(rules, 100);
        assertThat(inputs)
                .hasSize(100)
                .allSatisfy(input -> assertThat(input.users())
                        .hasSize(2)
                        .allSatisfy(user -> assertThat(user).hasSize(3)));
        assertThat(inputs.stream().filter(input -> count(input, CART) > 0)).hasSizeBetween(80, 82);
        assertThat(new Steering(pool(5), 1, 4, random).next(rules, 10))
                .hasSize(10)
                .allSatisfy(input -> assertThat(input.requests()).isSubsetOf(pool(5)));
    }

    @Test
    void buildsWhatChanceWouldNeverDraw() {
        Request small = Request.get("/list?n=5");
        Request large = Request.get("/list?n=500");
        Feature.Route add = RequestFeatures.of(ADD).route();
        Feature.Route list = RequestFeatures.of(large).route();
        List<Condition> rule = List.of(
                new Condition(new Feature.Before(add, RequestFeatures.of(CART).route()), true, 3),
                new Condition(add, true, 3),
                new Condition(new Feature.Greatest(list, "n", ""), true, 100),
                new Condition(new Feature.Before(add, list), false, 0));
        List<Request> pool = pool(1000, ADD, CART, small, large);
        Steering steering = new Steering(pool, 1, 5, random);
        for (int i = 0; i < 20; i++) {
            assertThat(steering.satisfying(rule, List.of()).orElseThrow().requests())
                    .containsExactly(large, ADD, ADD, ADD, CART);
        }
        assertThat(new Steering(pool, 1, 4, random).satisfying(rule, List.of())).isEmpty();
    }

    @Test
    void keepsUnderACeiling() {
        List<Condition> rule = List.of(new Condition(RequestFeatures.of(ADD).route(), false, 1));
        Input input = new Steering(List.of(ADD, CART), 2, 20, random)
                .satisfying(rule, List.of(List.of(RequestFeatures.of(ADD))))
                .orElseThrow();
        assertThat(count(input, CART)).isEqualTo(39);
    }
}
