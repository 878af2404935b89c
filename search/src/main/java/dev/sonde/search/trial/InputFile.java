package dev.sonde.search.trial;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.replay.SavedRequest;
import dev.sonde.http.request.MaskedRequest;
import java.util.ArrayList;
import java.util.List;

/** An input as results show it: the file that it was saved in, and its requests, user by user. */
public record InputFile(@JsonSetter(nulls = Nulls.FAIL) String file, List<Step> requests) {
    /** A request and what came of it. Users count from 1, and the status is 0 without an answer. */
    public record Step(@JsonUnwrapped MaskedRequest request, int user, int status, double millis) {}

    /** Where inputs are saved. */
    public interface Store {
        /** Returns the file. {@code name} is such as {@code slow-1}. */
        String save(String name, SavedInput input);
    }

    public static InputFile save(String name, SavedInput input, Store files) {
        List<Step> steps = new ArrayList<>();
        for (int user = 0; user < input.users().size(); user++) {
            for (SavedRequest sent : input.users().get(user)) {
                steps.add(new Step(MaskedRequest.of(sent.request()), user + 1, sent.status(), sent.millis()));
            }
        }
        return new InputFile(files.save(name, input), steps);
    }
}
