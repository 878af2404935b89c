package dev.sonde.http.format;

import dev.sonde.common.InputException;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Collects the requests, skipped parts and notes of one file. A request that cannot be made is listed as skipped, and
 * reading goes on.
 */
public final class RequestCollector {
    private static final long MAX_TOTAL_BYTES = 256L << 20;

    private final Path file;
    private final List<ReadRequests.Listed> listed = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> standIns = new LinkedHashSet<>();
    private long totalBytes;

    public RequestCollector(Path file) {
        this.file = file;
    }

    /**
     * Adds the request, or lists the {@link InputException} that making it throws. A write for which a value was made
     * up is listed as disabled, since it would change whichever record happens to have that id.
     */
    public void add(String position, Supplier<Request> maker) {
        add(position, false, maker);
    }

    /** Returns the request if it is sent just as the file means it. */
    public Optional<Request> add(String position, boolean disabled, Supplier<Request> maker) {
        standIns.clear();
        Optional<Request> faithful = Optional.empty();
        try {
            Request request = maker.get();
            boolean unsafe = !disabled && !standIns.isEmpty() && request.mayChangeData();
            if (unsafe) {
                skip(
                        position,
                        "it may change data, and Sonde has no value for " + String.join(", ", standIns)
                                + ", so it is not sent; define each in the file, or in a Postman environment");
            }
            listed.add(new ReadRequests.Listed(request, disabled || unsafe));
            faithful = Optional.of(request).filter(one -> !disabled && !hasStandIn());
            totalBytes += request.url().length() + request.body().size();
            totalBytes += request.headers().stream()
                    .mapToLong(header -> header.value().length())
                    .sum();
        } catch (InputException e) {
            skip(position, String.valueOf(e.getMessage()));
        }
        if (totalBytes > MAX_TOTAL_BYTES) {
            throw new InputException(file + Secrets.masked(position) + ": the requests so far come to more than "
                    + (MAX_TOTAL_BYTES >> 20) + " MB. Split the file, or make its bodies smaller.");
        }
        return faithful;
    }

    /** The position follows the file's name directly: ":12", or ", GET /pets". */
    public void skip(String position, String why) {
        // Postman names a request after its URL unless told otherwise.
        skipped.add(new Skipped(file + Secrets.masked(position), why));
    }

    /** For a part that is met again and again. */
    public void skipOnce(String position, String why) {
        if (!skipped.contains(new Skipped(file + Secrets.masked(position), why))) {
            skip(position, why);
        }
    }

    /** The request that is being made holds a made-up value for this variable or function. */
    void standIn(String name) {
        standIns.add(name);
    }

    public boolean hasStandIn() {
        return !standIns.isEmpty();
    }

    public void note(String sentence) {
        notes.add(sentence);
    }

    /**
     * The bytes of a file to upload, or none and a note. Collections and plans are passed around, so one may name only
     * files in or below its own folder.
     */
    public byte[] attachment(String name) {
        try {
            Path folder = file.toAbsolutePath().resolveSibling(".").toRealPath();
            for (String candidate : List.of(name, name.replaceAll("(?s)^.*[/\\\\]", ""))) {
                Path path = folder.resolve(candidate);
                if (Files.isRegularFile(path) && path.toRealPath().startsWith(folder)) {
                    try (InputStream in = Files.newInputStream(path)) {
                        return RequestSource.bounded(in, path);
                    }
                }
            }
            note("The file " + name + " is not in this file's folder, and is taken as empty. Copy it there.");
        } catch (IOException | InvalidPathException e) {
            note("The file " + name + " cannot be read, and is taken as empty. Check its name and permissions.");
        }
        return new byte[0];
    }

    public ReadRequests as(Format format) {
        return as(format, requests -> List.of());
    }

    public ReadRequests as(Format format, Function<List<Request>, List<Extraction>> rulesFor) {
        List<Request> requests = listed.stream()
                .filter(one -> !one.disabled())
                .map(ReadRequests.Listed::request)
                .toList();
        return new ReadRequests(
                file,
                format,
                new RequestFile(requests, skipped, rulesFor.apply(requests)),
                listed,
                listed.size(),
                List.copyOf(notes));
    }
}
