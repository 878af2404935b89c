package dev.sonde.http.session;

import dev.sonde.common.TargetException;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The environment as each user sees it: where it has NAME_1, NAME_2 and so on, users take those in turn for NAME. */
public record UserVariables(Map<String, String> environment, SessionPlan plan) {
    /** The user's place in the trial, from 1. */
    static final String USER_NUMBER = "USER_NUMBER";

    public UserVariables {
        environment = Map.copyOf(environment);
    }

    /** Refuses, naming all that is missing at once, unless the requests and the plan's own can be filled. */
    public void check(Collection<Request> requests) {
        List<Request> all = new ArrayList<>(requests);
        plan.logins().forEach(all::addAll);
        all.add(Placeholders.declared(new Request("GET", "/", plan.headers(), Body.EMPTY)));
        new Placeholders(of(all, 0, Map.of())).check(all);
    }

    /** The request as it is sent. Live values come first, then the environment, then what was recorded. */
    public Request fill(Request request, int user, Map<String, String> live) {
        live.forEach((name, value) -> requireSendable(request, name, value));
        return new Placeholders(of(List.of(request), user, live)).fill(request);
    }

    /** Refuses a value of the server's that would not reach it as it came. No message quotes it, since it may be a secret. */
    private static void requireSendable(Request request, String name, String value) {
        if (!request.placeholders().contains(name)) {
            return;
        }
        if (value.indexOf('\uFFFD') >= 0) {
            throw new TargetException("The server handed out a value for " + request.label()
                    + " that is neither UTF-8 nor in a charset that its answer names, so it cannot be sent back."
                    + " Have the server use UTF-8.");
        }
        for (Header header : request.headers()) {
            if (header.value().contains("${" + name + "}") && !new Header(header.name(), value).isAscii()) {
                throw new TargetException(
                        "The server handed out a value with a character beyond ASCII, which Java's HTTP client cannot send back in the header "
                                + header.name() + " of " + request.label()
                                + ". Have the server percent-encode it, or leave out that request.");
            }
        }
    }

    private Map<String, String> of(List<Request> requests, int user, Map<String, String> live) {
        Map<String, String> values = new HashMap<>();
        requests.stream()
                .flatMap(request -> request.placeholders().stream())
                .distinct()
                .forEach(name -> Optional.ofNullable(live.get(name))
                        .or(() -> own(name, user))
                        .or(() -> lastResort(name))
                        .ifPresent(value -> values.put(name, value)));
        return values;
    }

    Optional<String> own(String name, int user) {
        if (name.equals(USER_NUMBER)) {
            return Optional.of(String.valueOf(user + 1));
        }
        int accounts = 0;
        while (environment.containsKey(name + "_" + (accounts + 1))) {
            accounts++;
        }
        return Optional.ofNullable(environment.get(accounts == 0 ? name : name + "_" + (user % accounts + 1)));
    }

    private Optional<String> lastResort(String name) {
        return plan.rules().stream()
                .filter(rule -> rule.name().equals(name))
                .map(ExtractionRule::recorded)
                .findFirst()
                .or(() -> plan.supplies(name) ? Optional.of("") : Optional.empty());
    }
}
