package dev.sonde.report.page;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;

/**
 * One result in a page, which lists them by kind and title.
 *
 * @param kind chooses the view in {@code app.js}
 * @param content what that view shows, written as JSON
 * @param warnings those that the terminal should repeat
 */
public record PageDocument(
        String kind,
        String title,
        Object content,
        @JsonIgnore List<String> warnings) {}
