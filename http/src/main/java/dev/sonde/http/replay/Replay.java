package dev.sonde.http.replay;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.ConcurrentRun;
import dev.sonde.http.traffic.Dropped;
import dev.sonde.http.traffic.Exchange;
import dev.sonde.http.traffic.Origin;
import dev.sonde.http.traffic.Policy;
import dev.sonde.http.traffic.Pool;
import dev.sonde.http.traffic.TrafficClient;
import java.util.ArrayList;
import java.util.List;

/**
 * An input that is cleared for sending.
 *
 * @param policy the rules to send it under
 * @param dropped what the policy took out of a recorded file
 */
public record Replay(SavedInput input, Policy policy, List<Dropped> dropped) {
    private static final int MAX_RUNS = 10_000;

    /** How often to run the input: first unjudged by time, then measured. */
    public record Rounds(int warmUps, int repeats) {
        public Rounds {
            if (warmUps < 0 || warmUps > MAX_RUNS || repeats < 1 || repeats > MAX_RUNS) {
                throw new InputException(
                        Setting.WARM_UP + " must be from 0, and " + Setting.REPEAT + " from 1, to " + MAX_RUNS + ".");
            }
        }
    }

    /** A file that Sonde saved goes to the policy's origin wherever it was found, and runs whole or not at all. */
    public static Replay of(SavedInput.Loaded file, Policy given) {
        List<Request> requests = file.input().allRequests();
        List<Origin> origins = requests.stream()
                .flatMap(request -> Origin.of(request.parsedUrl()).stream())
                .distinct()
                .toList();
        Policy policy = file.savedBySonde() ? given.alsoRecordedAt(origins) : given;
        List<Dropped> dropped = Pool.inOrder(requests, policy).dropped();
        if (file.savedBySonde() && !dropped.isEmpty()) {
            throw new InputException("The saved input cannot run without "
                    + dropped.get(0).request().label() + " (" + dropped.get(0).why() + ").");
        }
        SavedInput input =
                file.input().edited(request -> policy.refusal(request).isEmpty(), policy::aim);
        return new Replay(input, policy, dropped);
    }

    /** Every request of one run, user by user. */
    public List<Request> requests() {
        return input.allRequests();
    }

    /** Stops after a run with an unanswered request, since the work that it left behind would distort the next. */
    public ReplayTimings run(TrafficClient client, Rounds rounds) throws InterruptedException {
        client.check(requests());
        List<ConcurrentRun> runs = new ArrayList<>();
        boolean answered = true;
        while (answered && runs.size() < rounds.warmUps() + rounds.repeats()) {
            ConcurrentRun run = client.run(input.requests(), () -> 0);
            runs.add(run);
            answered = run.users().stream().flatMap(List::stream).allMatch(Exchange::answered);
        }
        return new ReplayTimings(input, runs, answered ? rounds.repeats() : 1);
    }
}
