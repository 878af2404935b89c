package dev.sonde.search.trial;

import dev.sonde.http.request.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** An individual of the search: a sequence of requests for each concurrent user. */
public record Input(List<List<Request>> users) {
    public Input {
        users = users.stream().map(List::copyOf).toList();
    }

    public static Input of(Request request) {
        return new Input(List.of(List.of(request)));
    }

    public List<Request> requests() {
        return users.stream().flatMap(List::stream).toList();
    }

    /** What the function gives for each request, user by user. */
    public <T> List<List<T>> map(Function<Request, T> function) {
        return users.stream().map(user -> user.stream().map(function).toList()).toList();
    }

    public Input with(int user, List<Request> requests) {
        List<List<Request>> changed = new ArrayList<>(users);
        changed.set(user, requests);
        return new Input(changed);
    }

    public Input with(int user, int step, Request request) {
        List<Request> changed = new ArrayList<>(users.get(user));
        changed.set(step, request);
        return with(user, changed);
    }
}
