package dev.sonde.http.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.common.InputException;
import dev.sonde.http.files.RequestFiles;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.format.RequestFile;
import dev.sonde.http.format.RequestSource;
import dev.sonde.http.format.Skipped;
import dev.sonde.http.format.har.HarReader;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** One input: a sequence of steps for each concurrent user. */
public record SavedInput(List<List<SavedRequest>> users) {
    private static final int MAX_USERS = 1000;

    /** A file as read. A recorded HAR or a URL list, which Sonde did not save, is the sequence of one user. */
    public record Loaded(SavedInput input, boolean savedBySonde, List<Skipped> skipped, List<String> notes) {}

    public SavedInput {
        users = users.stream().map(List::copyOf).toList();
    }

    public List<List<Request>> requests() {
        return users.stream()
                .map(steps -> steps.stream().map(SavedRequest::request).toList())
                .toList();
    }

    /** Every request, user by user. */
    public List<Request> allRequests() {
        return users.stream().flatMap(List::stream).map(SavedRequest::request).toList();
    }

    /** The input with only the requests that are {@code kept}, each one changed. */
    public SavedInput edited(Predicate<Request> kept, UnaryOperator<Request> change) {
        return new SavedInput(users.stream()
                .map(steps -> steps.stream()
                        .filter(step -> kept.test(step.request()))
                        .map(step -> new SavedRequest(
                                change.apply(step.request()), step.state(), step.status(), step.millis()))
                        .toList())
                .toList());
    }

    /**
     * Writes a HAR file that holds placeholders in place of secrets.
     *
     * @param start the time that the file gives for each user's first request
     * @return the environment variables that a replay needs
     */
    public List<String> write(Path file, Instant start) {
        Secrets secrets = new Secrets(placeholders());
        try {
            Files.writeString(file, HarWriter.har(users, start, secrets).toPrettyString() + "\n");
        } catch (IOException e) {
            throw new InputException(
                    "Cannot write " + file + " (" + e + "). Choose a folder that you can write to.", e);
        }
        return secrets.names();
    }

    /** What {@link #write} takes out, together with the secrets of the replay's flags. */
    public KeptSecrets secrets(Origin origin, Map<String, String> flags) {
        Secrets secrets = new Secrets(placeholders());
        allRequests().forEach(secrets::hide);
        return new KeptSecrets(origin, secrets.values(), placeholders(), flags);
    }

    private Set<String> placeholders() {
        return allRequests().stream()
                .flatMap(request -> request.placeholders().stream())
                .collect(Collectors.toSet());
    }

    public static Loaded read(Path file) {
        return RequestSource.read(file, SavedInput::read);
    }

    private static Loaded read(RequestSource source) {
        if (HarReader.recognises(source)) {
            HarReader.Har har = HarReader.read(source);
            if (!har.entries().isEmpty()) {
                return new Loaded(
                        har.saved() ? saved(har, source.file()) : recorded(har), har.saved(), har.skipped(), List.of());
            }
        }
        ReadRequests reading = RequestFiles.survey(source);
        RequestFile list = RequestFiles.join(List.of(reading));
        List<SavedRequest> steps =
                list.requests().stream().map(SavedRequest::notSent).toList();
        return new Loaded(new SavedInput(List.of(steps)), false, list.skipped(), reading.notes());
    }

    private static SavedInput recorded(HarReader.Har har) {
        List<SavedRequest> steps = new ArrayList<>();
        for (HarReader.Entry entry : har.entries()) {
            int status = entry.json().path("response").path("status").asInt();
            // A replay follows redirects and has no cache, so a recorded 3xx is not what it will see.
            boolean comparable = status >= 200 && status / 100 != 3;
            steps.add(comparable ? step(entry, SavedRequest.State.ANSWERED) : SavedRequest.notSent(entry.request()));
        }
        return new SavedInput(List.of(steps));
    }

    private static SavedInput saved(HarReader.Har har, Path file) {
        if (!har.skipped().isEmpty()) {
            Skipped first = har.skipped().get(0);
            throw new InputException(first.where() + " cannot be replayed: " + first.why() + ". Repair or remove it.");
        }
        Map<Integer, List<SavedRequest>> users = new TreeMap<>();
        for (HarReader.Entry entry : har.entries()) {
            JsonNode extension = entry.json().path(HarReader.EXTENSION);
            SavedRequest.State state = Arrays.stream(SavedRequest.State.values())
                    .filter(known -> known.name()
                            .equalsIgnoreCase(extension.path("state").asText()))
                    .findFirst()
                    .orElse(SavedRequest.State.ANSWERED);
            users.computeIfAbsent(extension.path("user").asInt(1), user -> new ArrayList<>())
                    .add(step(entry, state));
        }
        if (users.size() > MAX_USERS) {
            throw new InputException(
                    file + " has " + users.size() + " users, and a replay runs at most " + MAX_USERS + ". Split it.");
        }
        return new SavedInput(List.copyOf(users.values()));
    }

    private static SavedRequest step(HarReader.Entry entry, SavedRequest.State state) {
        return new SavedRequest(
                entry.request(),
                state,
                entry.json().path("response").path("status").asInt(),
                entry.json().path("time").asDouble());
    }
}
