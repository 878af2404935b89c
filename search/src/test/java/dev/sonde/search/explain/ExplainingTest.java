package dev.sonde.search.explain;

import static dev.sonde.search.SimulatedServer.parameter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.http.request.Request;
import dev.sonde.search.SimulatedServer;
import dev.sonde.search.explain.SearchFinding.Parameter;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.value.MutationLimits;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import org.junit.jupiter.api.Test;

/** Explains slow inputs of a simulated server. */
class ExplainingTest {
    private static VariantMeasurer measurer(Input input, ToDoubleBiFunction<Request, List<Request>> millis) {
        SimulatedServer server = new SimulatedServer(millis);
        Trial trial = server.trials().run(List.of(input)).get(0);
        Observation slow =
                Collections.max(trial.observations(), Comparator.comparingDouble(one -> one.cost(Fitness.TIME)));
        return new VariantMeasurer(
                server.trials(),
                Fitness.TIME,
                new MutationLimits(true, 65_536, 32, 500, any -> true),
                new VariantMeasurer.Reading(trial, slow));
    }

    private static Optional<GrowthCurve> curve(VariantMeasurer measurer) {
        return new Scaling(measurer, List.of()).curve(() -> {});
    }

    private static Optional<GrowthCurve> curve(int n, DoubleUnaryOperator millis) {
        return curve(measurer(
                Input.of(Request.get("/?n=" + n)),
                (request, before) -> millis.applyAsDouble(Double.parseDouble(parameter(request, "n")))));
    }

    @Test
    void aSequenceKeepsOnlyTheRequestsThatItNeeds() {
        Request add = Request.of("POST", "/add");
        Request cart = Request.get("/cart");
        Request home = Request.get("/");
        Input input =
                new Input(List.of(List.of(home, add, cart), List.of(add, home, add, cart, add, add, home, cart, add)));
        VariantMeasurer measurer = measurer(
                input,
                (request, before) ->
                        1 + (request.equals(cart) ? 5 * Math.pow(Collections.frequency(before, add), 2) : 0));

        new Shrinking(measurer).dropRequests();

        assertThat(measurer.least().input().users()).containsExactly(List.of(add, add, add, add, cart));
        GrowthCurve curve = curve(measurer).orElseThrow();
        assertThat(curve.parameter() + ": " + curve.words())
                .isEqualTo("POST /add: about n^2 in the number of its repeats");
    }

    @Test
    void parametersThatMatterAreToldFromThoseThatDoNotAndTheRestIsDropped() {
        Request request =
                Request.get("/find?page=7&q=hello" + "(ab".repeat(400) + "zzzzzzzz&deep=true&lang=de&token=t");
        VariantMeasurer measurer = measurer(Input.of(request), (one, before) -> {
            String q = parameter(one, "q");
            boolean runs = parameter(one, "deep").equals("true")
                    && !parameter(one, "page").isEmpty();
            return 3 + (runs ? q.chars().filter(c -> c == '(').count() * q.length() / 2000.0 : 0);
        });
        Shrinking shrinking = new Shrinking(measurer);

        assertThat(shrinking.dropParameters())
                .extracting(Parameter::name, Parameter::matters)
                .containsExactly(tuple("page", false), tuple("q", true), tuple("deep", true), tuple("lang", false));
        shrinking.simplifyValues();

        assertThat(measurer.least().slow().request().url()).matches("/find\\?page=1&q=(%28)+&deep=true&token=t");
        GrowthCurve curve = curve(measurer).orElseThrow();
        assertThat(curve.parameter() + ": " + curve.words()).isEqualTo("q: about n^2 in its length");
    }

    @Test
    void aFixedCostDoesNotBendTheExponent() {
        assertThat(curve(1000, n -> 80 + n / 4).orElseThrow().exponent()).isCloseTo(1, within(0.05));
        assertThat(curve(1000, n -> 80 + Math.pow(n / 150, 3)).orElseThrow().words())
                .isEqualTo("about n^3 in its value");
        assertThat(curve(1000, n -> 1 + Math.pow(n / 30, 1.5)).orElseThrow().words())
                .isEqualTo("about n^1.5 in its value");
    }

    @Test
    void doublingAtEachStepIsExponentialAndAThresholdOrOneCostlyIdIsNoGrowth() {
        assertThat(curve(28, n -> 1 + Math.pow(2, n) / 4e5).orElseThrow().words())
                .isEqualTo("exponential in its value");
        assertThat(curve(1000, n -> n > 600 ? 300 : 2)).isEmpty();
        assertThat(curve(1092, n -> n == 1092 ? 300 : 2)).isEmpty();
    }
}
