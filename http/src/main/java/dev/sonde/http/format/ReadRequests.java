package dev.sonde.http.format;

import dev.sonde.http.request.Request;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * All that was understood of one file.
 *
 * @param content what a search or a replay takes from it
 * @param listed its requests one by one, those that are switched off too; of a very long log, only the pool
 * @param count how many requests it holds, or of an environment how many variables
 * @param notes where Sonde had to choose, as sentences for the user
 */
public record ReadRequests(
        Path file, Format format, RequestFile content, List<Listed> listed, long count, List<String> notes) {
    /** A request as its file has it. One that is disabled, there or for want of a value, is never sent. */
    public record Listed(Request request, boolean disabled) {}

    public ReadRequests {
        listed = List.copyOf(listed);
        notes = List.copyOf(notes);
    }

    public ReadRequests withNotes(List<String> more) {
        List<String> all = Stream.concat(notes.stream(), more.stream()).toList();
        return new ReadRequests(file, format, content, listed, count, all);
    }

    public ReadRequests withSkipped(List<Skipped> more) {
        List<Skipped> all =
                Stream.concat(content.skipped().stream(), more.stream()).toList();
        return new ReadRequests(
                file, format, new RequestFile(content.requests(), all, content.extractions()), listed, count, notes);
    }

    /** With each request changed. */
    public ReadRequests map(UnaryOperator<Request> change) {
        RequestFile changed = new RequestFile(
                content.requests().stream().map(change).toList(), content.skipped(), content.extractions());
        List<Listed> all = listed.stream()
                .map(one -> new Listed(change.apply(one.request()), one.disabled()))
                .toList();
        return new ReadRequests(file, format, changed, all, count, notes);
    }

    public static List<Listed> enabled(List<Request> requests) {
        return requests.stream().map(request -> new Listed(request, false)).toList();
    }
}
