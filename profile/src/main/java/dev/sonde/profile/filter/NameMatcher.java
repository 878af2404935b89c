package dev.sonde.profile.filter;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tests names against patterns, and remembers them to say what exists when none matched. */
public final class NameMatcher {
    /** Virtual threads may each have a name of their own. */
    private static final int MAX_REMEMBERED = 10_000;

    private static final int MAX_LISTED = 20;

    private final List<String> globs;
    private final List<Pattern> patterns;
    private final Map<String, Boolean> seen = new HashMap<>();
    private boolean matched;

    /** In a pattern, {@code *} stands for any text, and letter case does not matter. No pattern accepts every name. */
    public NameMatcher(List<String> globs) {
        this.globs = globs;
        patterns = globs.stream().map(NameMatcher::compile).toList();
    }

    private static Pattern compile(String glob) {
        String regex = Arrays.stream(glob.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    }

    public boolean accepts(String name) {
        if (patterns.isEmpty()) {
            return true;
        }
        Boolean accepted = seen.get(name);
        if (accepted == null) {
            accepted =
                    patterns.stream().anyMatch(pattern -> pattern.matcher(name).matches());
            matched |= accepted;
            if (seen.size() < MAX_REMEMBERED) {
                seen.put(name, accepted);
            }
        }
        return accepted;
    }

    boolean missed() {
        return !patterns.isEmpty() && !matched;
    }

    /** The rest of a sentence that begins with the file's name. */
    String explainMiss(String noun) {
        List<String> names =
                seen.keySet().stream().filter(name -> !name.isEmpty()).toList();
        if (names.isEmpty()) {
            return " names no " + noun + "s. Leave that filter out.";
        }
        return " has no " + noun + " named " + list(globs) + ". It has " + list(names)
                + ". Give a whole name, with * for any text.";
    }

    static String list(Collection<String> names) {
        return names.stream()
                        .sorted()
                        .limit(MAX_LISTED)
                        .map(name -> "'" + name + "'")
                        .collect(Collectors.joining(", "))
                + (names.size() > MAX_LISTED ? " and more" : "");
    }
}
