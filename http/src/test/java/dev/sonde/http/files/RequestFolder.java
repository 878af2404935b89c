package dev.sonde.http.files;

import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** A folder in which tests save request files. */
public abstract class RequestFolder {
    @TempDir
    protected Path folder;

    protected Path save(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    protected ReadRequests read(String text) throws IOException {
        return RequestFiles.survey(List.of(save("file", text))).get(0);
    }

    protected List<Request> requests(String text) throws IOException {
        return read(text).content().requests();
    }

    /** Single quotes stand for double ones. */
    protected static String json(String text) {
        return text.replace('\'', '"');
    }

    protected static String body(Request request) {
        return request.body().text().orElseThrow();
    }

    protected static List<String> lines(List<Request> requests) {
        return requests.stream()
                .map(request -> request.method() + " " + request.url())
                .toList();
    }
}
