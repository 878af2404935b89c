package dev.sonde.report.traffic;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sonde.http.format.Format;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.format.Skipped;
import dev.sonde.http.request.Request;
import dev.sonde.http.request.StaticAssets;
import java.nio.file.Path;
import java.util.List;

/** What was understood of some request files. Its fields are the JSON, except those that only the text shows. */
public record RequestsResult(List<FileSummary> files, List<Row> requests, List<Skipped> skipped) {
    /** A Postman environment holds variables, and any other file requests. */
    public record FileSummary(Path file, Format format, long requests, long variables, List<String> notes) {
        public static FileSummary of(ReadRequests reading) {
            boolean environment = reading.format() == Format.POSTMAN_ENVIRONMENT;
            long variables = environment ? reading.count() : 0;
            long requests = environment ? 0 : reading.count();
            return new FileSummary(reading.file(), reading.format(), requests, variables, reading.notes());
        }
    }

    /** One request. A search leaves out an {@code asset}, such as an image, by default. */
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public record Row(
            String method,
            String url,
            boolean disabled,
            boolean asset,
            @JsonIgnore int headers,
            @JsonIgnore int bodyBytes) {
        public static Row of(ReadRequests.Listed listed) {
            Request request = listed.request();
            return new Row(
                    request.method(),
                    request.maskedUrl(),
                    listed.disabled(),
                    StaticAssets.includes(request),
                    request.headers().size(),
                    request.body().size());
        }
    }
}
