package dev.sonde.search.request;

import dev.sonde.core.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads requests from a file in any known format, gzipped or not. The content tells the format. */
public final class RequestFiles {
    private RequestFiles() {}

    /** The requests of the file; an {@link InputException} if it has none. */
    public static RequestFile read(Path file) {
        return read(Source.read(file));
    }

    /** The requests of all the files, in order. */
    public static RequestFile read(List<Path> files) {
        List<Request> requests = new ArrayList<>();
        List<Skipped> skipped = new ArrayList<>();
        for (Path file : files) {
            RequestFile read = read(file);
            requests.addAll(read.requests());
            skipped.addAll(read.skipped());
        }
        return new RequestFile(requests, skipped);
    }

    public static RequestFile read(Source source) {
        RequestFile read =
                HarReader.recognises(source) ? HarReader.read(source).requestFile() : new UrlListReader(source).read();
        if (read.requests().isEmpty()) {
            String first = read.skipped().stream()
                    .findFirst()
                    .map(skipped -> " (" + skipped.where() + ": " + skipped.why() + ")")
                    .orElse("");
            throw new InputException(source.file() + " holds no request" + first
                    + ". Give a HAR file, or a list with one [METHOD] URL or /path a line.");
        }
        return read;
    }
}
