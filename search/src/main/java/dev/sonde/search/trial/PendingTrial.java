package dev.sonde.search.trial;

import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.replay.SavedRequest;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.profile.Stack;
import dev.sonde.search.trace.RequestTrace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A trial that is under way, or whose traces have not been collected yet. */
public final class PendingTrial {
    /** A request that has been answered or has failed, with the number under which the agent traced it. */
    public record Result(int user, Request request, long number, Exchange exchange) {}

    private final Input input;
    final Map<Request, Stack> stuck = new LinkedHashMap<>();
    private boolean complete = true;

    private final List<List<Result>> results = new ArrayList<>();
    private final int[] sent;

    PendingTrial(Input input) {
        this.input = input;
        this.sent = new int[input.users().size()];
        input.users().forEach(user -> results.add(new ArrayList<>()));
    }

    public Input input() {
        return input;
    }

    public boolean hasNext(int user) {
        return sent[user] < input.users().get(user).size();
    }

    public Request next(int user) {
        return input.users().get(user).get(sent[user]++);
    }

    /** The request that {@link #next} will give. */
    Request peek(int user) {
        return input.users().get(user).get(sent[user]);
    }

    /** The user's last request does not count, and is to be sent again. */
    void takeBack(int user) {
        sent[user]--;
    }

    /** Notes how a request ended, and says whether its user can go on. */
    public boolean add(Result one) {
        results.get(one.user).add(one);
        complete &= one.exchange.status() != 429;
        return one.exchange.letsUserGoOn();
    }

    /** Notes where a request was when it timed out. */
    public void stuckAt(Request request, Stack stack) {
        stuck.putIfAbsent(request, stack);
    }

    /** The rest of its requests will not be sent. */
    public void cutShort() {
        complete = false;
    }

    Stream<Result> results() {
        return results.stream().flatMap(List::stream);
    }

    boolean hasFailure() {
        return results().anyMatch(one -> one.exchange.outcome() == Exchange.Outcome.FAILED);
    }

    Trial trial(Map<Long, RequestTrace> traces, UnaryOperator<Request> withTemplate) {
        List<List<Observation>> users = new ArrayList<>();
        for (List<Result> user : results) {
            users.add(user.stream()
                    .map(one -> new Observation(
                            withTemplate.apply(one.request),
                            one.exchange,
                            traces.getOrDefault(one.number, RequestTrace.NONE)))
                    .toList());
        }
        return new Trial(new Input(input.map(withTemplate)), users, complete);
    }

    /** What was sent, with the requests that never got an answer marked as in flight. */
    SavedInput asSent() {
        List<List<SavedRequest>> users = new ArrayList<>();
        for (int user = 0; user < sent.length; user++) {
            List<SavedRequest> steps = new ArrayList<>();
            for (int i = 0; i < sent[user]; i++) {
                Request request = input.users().get(user).get(i);
                Exchange exchange =
                        i < results.get(user).size() ? results.get(user).get(i).exchange : null;
                steps.add(
                        exchange != null && exchange.letsUserGoOn()
                                ? SavedRequest.of(request, exchange)
                                : SavedRequest.inFlight(request));
            }
            users.add(steps);
        }
        return new SavedInput(users);
    }
}
