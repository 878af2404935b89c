package dev.sonde.search;

import dev.sonde.http.request.Request;
import dev.sonde.http.request.Url;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.search.trace.RequestTrace;
import dev.sonde.search.trial.Budget;
import dev.sonde.search.trial.Ending;
import dev.sonde.search.trial.Input;
import dev.sonde.search.trial.Observation;
import dev.sonde.search.trial.Trial;
import dev.sonde.search.trial.TrialRunner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers in a simulated time that depends on the request and on those that its user sent before. Nothing is counted. */
public final class SimulatedServer implements TrialRunner {
    public static final double TIMEOUT_MILLIS = 10_000;

    public final List<Request> sent = new ArrayList<>();
    public final Budget budget;

    private final ToDoubleBiFunction<Request, List<Request>> millis;
    private long nowNanos;

    public SimulatedServer(ToDoubleBiFunction<Request, List<Request>> millis) {
        this.millis = millis;
        this.budget = new Budget(Duration.ofSeconds(60), Long.MAX_VALUE, () -> nowNanos, sent::size);
    }

    public static String parameter(Request request, String name) {
        Matcher value = Pattern.compile("[?&]" + name + "=([^&]*)").matcher(request.url());
        return value.find() ? Url.decode(value.group(1)) : "";
    }

    @Override
    public List<Trial> run(List<Input> inputs) {
        List<Trial> trials = new ArrayList<>();
        for (Input input : inputs) {
            if (ending().isEmpty()) {
                trials.add(
                        new Trial(input, input.users().stream().map(this::walk).toList(), true));
            }
        }
        return trials;
    }

    private List<Observation> walk(List<Request> requests) {
        List<Observation> steps = new ArrayList<>();
        for (Request request : requests) {
            double took = Math.min(TIMEOUT_MILLIS, millis.applyAsDouble(request, requests.subList(0, steps.size())));
            sent.add(request);
            nowNanos += (long) (took * 1e6);
            Exchange.Outcome outcome = took == TIMEOUT_MILLIS ? Exchange.Outcome.TIMED_OUT : Exchange.Outcome.ANSWERED;
            steps.add(new Observation(
                    request,
                    new Exchange(outcome, 200, (long) (took * 1e6), "", 1),
                    new RequestTrace(took, 0, RequestTrace.NONE.counts(), Map.of(), 1)));
        }
        return steps;
    }

    @Override
    public Optional<Ending> ending() {
        return budget.exhausted(0);
    }

    @Override
    public boolean isBarred(Request request) {
        return false;
    }
}
