package dev.sonde.search.rules;

import static dev.sonde.search.rules.Simulated.ADD;
import static dev.sonde.search.rules.Simulated.CART;
import static dev.sonde.search.rules.Simulated.costs;
import static dev.sonde.search.rules.Simulated.count;
import static dev.sonde.search.rules.Simulated.pool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.Request;
import dev.sonde.search.trial.Input;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SlowInputRulesTest {
    private final Random random = new Random(1);

    private List<String> texts(Map<Input, Double> costs) {
        return SlowInputRules.learn(costs, random).list().stream()
                .map(SlowInputRule::text)
                .toList();
    }

    /** A hundred requests in inputs of differing length, slow from the seventieth on. */
    private List<String> textsOf(IntFunction<Request> request) {
        Map<Input, Double> costs = new HashMap<>();
        for (int i = 0; i < 100; i++) {
            Request one = request.apply(i);
            costs.put(new Input(List.of(i % 2 == 0 ? List.of(one) : List.of(CART, one))), i < 70 ? 1.0 : 50.0);
        }
        return texts(costs);
    }

    @Test
    void namesCountsAndCountsWhatItCovers() {
        Map<Input, Double> costs = costs(
                pool(4, ADD, CART),
                10,
                600,
                input -> random.nextDouble() + (count(input, ADD) >= 3 && count(input, CART) >= 1 ? 50 : 5));
        int slow = (int) costs.values().stream().filter(cost -> cost >= 50).count();
        SlowInputRules rules = SlowInputRules.learn(costs, random);
        assertThat(rules.list())
                .containsExactly(
                        new SlowInputRule("POST /cart/add at least 3 times and GET /cart at least once", slow, 0));
        assertThat(rules.threshold()).isBetween(6.0, 50.0);
    }

    @Test
    void namesAnOrder() {
        assertThat(texts(costs(pool(3, ADD, CART), 6, 400, input -> Simulated.cart(input) > 6 ? 20 : 1)))
                .containsExactly("POST /cart/add at least once before GET /cart");
    }

    @Test
    void namesValuesAndSizesOfRequestsSeenOnlyOnce() {
        assertThat(textsOf(i -> Request.get("/shop/" + i % 7 + "/list?n=" + i)))
                .containsExactly("GET /shop/{id}/list with n at least 70");
        assertThat(textsOf(i -> Request.get("/fib/" + i))).containsExactly("GET /fib/{id} with id at least 70");
        assertThat(textsOf(i -> Request.get("/find?q%1B=" + "%20".repeat(i))))
                .containsExactly("GET /find with q%1B at least 70 characters");
        assertThat(textsOf(i -> ADD.withBody(Body.of("{\"a\":[{\"n\":" + (100 + i) + "}]}"))))
                .containsExactly("POST /cart/add with a[].n at least 170");
        assertThat(textsOf(i -> ADD.withBody(Body.of("[".repeat(i)))))
                .containsExactly("POST /cart/add with a body at least 70 bytes");
    }

    @Test
    void secretsAreNeitherFeaturesNorPrinted() {
        assertThat(textsOf(i -> Request.get("/a?pin=" + i))).isEmpty();
        assertThat(textsOf(i -> Request.get("/a?token=" + (i < 70 ? "x" : "yy"))))
                .isEmpty();
        assertThat(textsOf(i -> ADD.withBody(Body.of("{\"auth\":{\"n\":" + (100 + i) + "}}"))))
                .isEmpty();
        assertThat(textsOf(i -> Request.get(
                        "/a;jsessionid=hunter?token=hunter" + i + "&by=" + (i < 70 ? "ab" + i % 3 : "age"))))
                .containsExactly("GET /a;jsessionid=***?token=***&by=age at least once");
    }

    @Test
    void findsAFewSlowInputsThatHardlyMoveTheMean() {
        assertThat(texts(costs(pool(150, ADD, CART), 20, 3000, input -> Simulated.cart(input) + random.nextDouble())))
                .containsExactly("POST /cart/add at least once before GET /cart");
    }

    @Test
    void pausesHideNoRule() {
        assertThat(texts(costs(
                        pool(10, CART),
                        4,
                        500,
                        input -> random.nextInt(50) == 0
                                ? 1e5
                                : 5 + random.nextDouble() + 20 * Math.min(1, count(input, CART)))))
                .containsExactly("GET /cart at least once");
    }

    @Test
    void noiseAndEqualCostsGiveNoRule() {
        assertThat(texts(costs(pool(10), 4, 100, input -> 0.1))).isEmpty();
        assertThat(texts(Map.of(Input.of(CART), 1.0, Input.of(ADD), Double.NaN)))
                .isEmpty();
        assertThat(IntStream.range(0, 100)
                        .mapToObj(i -> texts(costs(pool(20), 6, 30 + i, input -> Math.exp(2 * random.nextGaussian()))))
                        .filter(texts -> !texts.isEmpty()))
                .hasSizeLessThanOrEqualTo(3);
    }

    @Test
    void findsOneRequestAmongThousandsWithBoundedFeatures() {
        Map<Input, Double> costs =
                costs(pool(3000, CART), 10, 3000, input -> 10 + random.nextDouble() + 500 * count(input, CART));
        assertThat(Examples.of(List.copyOf(costs.keySet()), new double[costs.size()])
                        .features())
                .hasSize(Examples.MAX_FEATURES);
        assertThat(texts(costs)).containsExactly("GET /cart at least once");
    }

    @Test
    void aSeedRepeats() {
        Map<Input, Double> costs =
                costs(pool(4, ADD, CART), 10, 200, input -> Simulated.cart(input) * random.nextDouble());
        assertThat(SlowInputRules.learn(costs, new Random(5)).list())
                .isNotEmpty()
                .isEqualTo(
                        SlowInputRules.learn(Map.copyOf(costs), new Random(5)).list());
    }
}
