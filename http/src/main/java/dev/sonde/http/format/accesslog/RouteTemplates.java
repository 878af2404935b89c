package dev.sonde.http.format.accesslog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Learns which segments of paths are values: ids by their look, and names such as slugs by how many there are. */
final class RouteTemplates {
    static final String VALUE = "{}";

    private static final int MAX_SEGMENTS = 12;
    private static final int MAX_NAMES_IN_ONE_PLACE = 100;
    private static final int MAX_NAME_LENGTH = 40;

    /** The beginnings of templates after which any segment is a value. */
    private final Set<List<String>> beforeValues = new HashSet<>();

    /** The last segment takes the rest of a very deep path. */
    static List<String> segments(String path) {
        return Arrays.asList(path.substring(1).split("/", MAX_SEGMENTS));
    }

    List<String> of(List<String> segments) {
        List<String> template = new ArrayList<>(segments.size());
        for (String segment : segments) {
            int parameters = segment.indexOf(';');
            String name = parameters < 0 ? segment : segment.substring(0, parameters);
            template.add(looksLikeValue(name) || beforeValues.contains(template) ? VALUE : name);
        }
        return template;
    }

    /** Makes values of the places with the most names, if they are too many or {@code anyway}; false if it made none. */
    boolean widen(List<List<String>> templates, boolean anyway) {
        Map<List<String>, Set<String>> names = new HashMap<>();
        for (List<String> template : templates) {
            for (int i = 0; i < template.size(); i++) {
                names.computeIfAbsent(template.subList(0, i), start -> new HashSet<>())
                        .add(template.get(i));
            }
        }
        int most = names.values().stream().mapToInt(Set::size).max().orElse(0);
        return most > (anyway ? 1 : MAX_NAMES_IN_ONE_PLACE)
                && beforeValues.addAll(names.entrySet().stream()
                        .filter(place -> place.getValue().size() == most)
                        .map(place -> List.copyOf(place.getKey()))
                        .toList());
    }

    /** A single digit after letters is part of a name, as in v2 and oauth2. */
    private static boolean looksLikeValue(String segment) {
        int digits = 0;
        for (int i = 0; i < segment.length(); i++) {
            digits += Character.isDigit(segment.charAt(i)) ? 1 : 0;
        }
        return digits > 1
                || (digits == 1 && !Character.isLetter(segment.charAt(0)))
                || segment.length() > MAX_NAME_LENGTH
                || segment.indexOf('%') >= 0;
    }
}
