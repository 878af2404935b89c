package dev.sonde.app.profile;

import dev.sonde.profile.filter.Selection;
import java.util.List;

/**
 * A part of a profile.
 *
 * @param words how the user asked for it, to repeat in the text and in next steps
 */
public record ProfileFilter(Selection selection, List<String> words) {}
