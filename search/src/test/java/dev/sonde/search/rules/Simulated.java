package dev.sonde.search.rules;

import dev.sonde.http.request.Request;
import dev.sonde.search.trial.Input;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pools and costs without a server. */
final class Simulated {
    static final Request ADD = Request.of("POST", "/cart/add");
    static final Request CART = Request.get("/cart");
    static final SlowInputRules NONE = SlowInputRules.learn(Map.of(), new Random(0));

    private Simulated() {}

    static List<Request> pool(int pages, Request... others) {
        return Stream.concat(IntStream.range(0, pages).mapToObj(i -> Request.get("/page" + i)), Stream.of(others))
                .toList();
    }

    static Map<Input, Double> costs(List<Request> pool, int length, int count, ToDoubleFunction<Input> cost) {
        Map<Input, Double> costs = new HashMap<>();
        new Steering(pool, 1, length, new Random(count))
                .next(NONE, count)
                .forEach(input -> costs.put(input, cost.applyAsDouble(input)));
        return costs;
    }

    static long count(Input input, Request request) {
        return input.requests().stream().filter(request::equals).count();
    }

    /** Showing a cart costs the square of what its user has added. */
    static double cart(Input input) {
        double cost = 0;
        for (List<Request> user : input.users()) {
            int items = 0;
            for (Request request : user) {
                items += request.equals(ADD) ? 1 : 0;
                cost += 1 + (request.equals(CART) ? 5 * items * items : 0);
            }
        }
        return cost;
    }
}
