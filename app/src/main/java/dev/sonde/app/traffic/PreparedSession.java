package dev.sonde.app.traffic;

import dev.sonde.http.replay.SavedInput;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.RecordedSessions;
import dev.sonde.http.session.SessionPlan;
import java.util.List;
import java.util.stream.Stream;

/**
 * How users log in and where their ids come from, as worked out from the options and the request files.
 *
 * @param tokenRequests what goes to --auth-url, if anything
 */
public record PreparedSession(
        SessionPlan plan,
        RecordedSessions recordings,
        List<Request> tokenRequests,
        List<String> replayFlags,
        FlagSecrets flagSecrets) {
    /** The requests without the login, and with placeholders for what is taken afresh. */
    public List<Request> live(List<Request> requests) {
        return requests.stream()
                .filter(request -> !isOfLogin(request))
                .map(this::live)
                .toList();
    }

    public SavedInput.Loaded live(SavedInput.Loaded file) {
        SavedInput input = file.input().edited(request -> file.savedBySonde() || !isOfLogin(request), this::live);
        return new SavedInput.Loaded(input, file.savedBySonde(), file.skipped(), file.notes());
    }

    /** What the session sends by itself: its logins, its requests for a token, and one with the headers of --header. */
    List<Request> ownRequests() {
        Request headers = Placeholders.declared(Request.get("/").withHeaders(plan.headers()));
        return Stream.of(plan.logins(), List.of(tokenRequests, List.of(headers)))
                .flatMap(List::stream)
                .flatMap(List::stream)
                .toList();
    }

    private boolean isOfLogin(Request request) {
        return recordings.isOfLogin(request) || plan.repeatsLogin(request);
    }

    private Request live(Request request) {
        return plan.withoutOwnHeaders(recordings.live(request).withSecrets(request.secrets()));
    }
}
