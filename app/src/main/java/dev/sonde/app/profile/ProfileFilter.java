package dev.sonde.app.profile;

import dev.sonde.profile.filter.Selection;
import java.util.List;

/**
 * A part of a profile.
 *
 * @param words how the user asked for it, to repeat in the text and in next steps
 */
public record ProfileFilter(Selection selection, List<String> words) {
    public static final ProfileFilter NONE =
            new ProfileFilter(new Selection(null, List.of(), List.of(), List.of(), 0, Long.MAX_VALUE), List.of());
}
