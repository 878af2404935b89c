package dev.sonde.http.request;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** A folder in which tests save request files. */
abstract class RequestFolder {
    @TempDir
    Path folder;

    Path save(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    ReadRequests read(String text) throws IOException {
        return RequestFiles.survey(List.of(save("file", text))).get(0);
    }

    List<Request> requests(String text) throws IOException {
        return read(text).content().requests();
    }

    /** Single quotes stand for double ones. */
    static String json(String text) {
        return text.replace('\'', '"');
    }

    static String body(Request request) {
        return request.body().text().orElseThrow();
    }

    static List<String> lines(List<Request> requests) {
        return requests.stream()
                .map(request -> request.method() + " " + request.url())
                .toList();
    }
}
