package dev.sonde.http.traffic;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.http.request.Request;
import dev.sonde.http.request.StaticAssets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The requests that a policy lets through, aimed at its origin, and those that it does not. */
public record Pool(List<Request> requests, List<Dropped> dropped) {
    private static final int REASONS_IN_ERROR = 5;

    public Pool {
        requests = List.copyOf(requests);
        dropped = List.copyOf(dropped);
    }

    /** Merges duplicates. If nothing is left, an {@link InputException} says how to proceed. */
    public static Pool of(List<Request> given, Policy policy) {
        Pool all = inOrder(given, policy);
        return new Pool(
                all.requests.stream().distinct().toList(),
                all.dropped.stream().distinct().toList());
    }

    /** As {@link #of}, but a request that was given twice stays twice. */
    public static Pool inOrder(List<Request> given, Policy policy) {
        List<Request> requests = new ArrayList<>();
        List<Dropped> dropped = new ArrayList<>();
        for (Request request : given) {
            policy.refusal(request).ifPresentOrElse(dropped::add, () -> requests.add(policy.aim(request)));
        }
        return unlessEmpty(requests, dropped);
    }

    /** For a search, in which a file that the server only copies out would use up requests and could win by its size. */
    public Pool withoutAssets() {
        List<Request> kept = new ArrayList<>();
        List<Dropped> all = new ArrayList<>(dropped);
        for (Request request : requests) {
            if (StaticAssets.includes(request)) {
                all.add(new Dropped(
                        request, Dropped.Rule.EXCLUDED, "a static asset; " + Setting.KEEP_ASSETS + " sends these"));
            } else {
                kept.add(request);
            }
        }
        return unlessEmpty(kept, all);
    }

    private static Pool unlessEmpty(List<Request> requests, List<Dropped> dropped) {
        if (requests.isEmpty()) {
            throw new InputException("No request is left to send. " + reasons(dropped));
        }
        return new Pool(requests, dropped);
    }

    private static String reasons(List<Dropped> dropped) {
        return dropped.stream().collect(groupingBy(Dropped::why, LinkedHashMap::new, counting())).entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(REASONS_IN_ERROR)
                .map(reason -> reason.getValue() + " left out: " + reason.getKey() + ".")
                .collect(joining(" "));
    }
}
