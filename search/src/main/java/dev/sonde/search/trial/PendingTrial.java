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

/** A trial that is under way, or whose traces have not been collected yet. */
final class PendingTrial {
    /** A request that has come back, with the number under which the agent traced it. */
    record Landed(int user, Request request, long number, Exchange exchange) {}

    final Input input;
    final Map<Request, Stack> stuck = new LinkedHashMap<>();
    boolean complete = true;

    private final List<List<Landed>> landed = new ArrayList<>();
    private final int[] sent;

    PendingTrial(Input input) {
        this.input = input;
        this.sent = new int[input.users().size()];
        input.users().forEach(user -> landed.add(new ArrayList<>()));
    }

    boolean hasNext(int user) {
        return sent[user] < input.users().get(user).size();
    }

    Request next(int user) {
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

    void land(Landed one) {
        landed.get(one.user).add(one);
        complete &= one.exchange.status() != 429;
    }

    boolean hasFailure() {
        return landed.stream().flatMap(List::stream).anyMatch(one -> one.exchange.outcome() == Exchange.Outcome.FAILED);
    }

    Trial trial(Map<Long, RequestTrace> traces) {
        List<List<Observation>> users = new ArrayList<>();
        for (List<Landed> user : landed) {
            users.add(user.stream()
                    .map(one -> new Observation(
                            one.request, one.exchange, traces.getOrDefault(one.number, RequestTrace.NONE)))
                    .toList());
        }
        return new Trial(input, users, complete);
    }

    /** What was sent, with the requests that never got an answer marked as in flight. */
    SavedInput asSent() {
        List<List<SavedRequest>> users = new ArrayList<>();
        for (int user = 0; user < sent.length; user++) {
            List<SavedRequest> steps = new ArrayList<>();
            for (int i = 0; i < sent[user]; i++) {
                Request request = input.users().get(user).get(i);
                Exchange exchange =
                        i < landed.get(user).size() ? landed.get(user).get(i).exchange : null;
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
