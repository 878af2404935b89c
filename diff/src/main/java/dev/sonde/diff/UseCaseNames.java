package dev.sonde.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Gives a route one name in all runs. A route is named by its framework's template, such as {@code GET
 * /owners/{ownerId}}, where there is one. Otherwise, and in all files of version 0.1.0, it is named by its path, with
 * {@code {id}} for what looks like an identifier.
 */
public final class UseCaseNames {
    private static final String ANY = "{id}";

    private UseCaseNames() {}

    /**
     * The names that change, each with its new name.
     *
     * @param ofPaths the names from runs that knew no templates, in which any word of a path may be a variable's value
     */
    public static Map<String, String> paired(Set<String> before, Set<String> after, Set<String> ofPaths) {
        Set<String> all = new TreeSet<>(before);
        all.addAll(after);
        Map<List<String>, List<String>> byShape = all.stream().collect(Collectors.groupingBy(UseCaseNames::shape));
        Map<String, String> renamed = new HashMap<>();
        List<String> unpaired = new ArrayList<>();
        for (List<String> alike : byShape.values()) {
            List<String> old = alike.stream().filter(before::contains).toList();
            List<String> now = alike.stream().filter(after::contains).toList();
            List<String> templates =
                    alike.stream().filter(name -> !ofPaths.contains(name)).toList();
            if (old.isEmpty() || now.isEmpty()) {
                unpaired.addAll(alike);
            } else if (old.size() == 1 && now.size() == 1) {
                renamed.put(old.get(0), now.get(0));
            } else if (templates.size() == 1) {
                // Requests that fail before they reach the framework keep the name of their path.
                alike.forEach(name -> renamed.put(name, templates.get(0)));
            }
        }
        // A template that is paired already takes no more: /owners/new is then a route that one side did not run.
        for (String path : unpaired) {
            unpaired.stream()
                    .filter(template -> ofPaths.contains(path)
                            && !ofPaths.contains(template)
                            && before.contains(template) != before.contains(path)
                            && covers(template, path))
                    .max(Comparator.comparingLong(UseCaseNames::fixedParts)
                            .thenComparingInt(template -> shape(template).size())
                            .thenComparing(Comparator.naturalOrder()))
                    .ifPresent(template -> renamed.put(path, template));
        }
        renamed.entrySet().removeIf(names -> names.getKey().equals(names.getValue()));
        return renamed;
    }

    /** The method and the parts of the path, with one word for all variables and one for all that take the path's rest. */
    private static List<String> shape(String name) {
        return !name.contains(" /")
                ? List.of(name)
                : Arrays.stream(name.split("/", -1))
                        .filter(part -> !part.isEmpty())
                        .map(part ->
                                part.equals("*") || part.equals("**") || part.startsWith("{*") || part.startsWith("{+")
                                        ? "**"
                                        : part.contains("{") || part.startsWith(":") ? ANY : part)
                        .toList();
    }

    private static long fixedParts(String name) {
        return shape(name).stream()
                .filter(part -> !part.equals(ANY) && !part.equals("**"))
                .count();
    }

    private static boolean covers(String template, String path) {
        List<String> wanted = shape(template);
        List<String> parts = shape(path);
        for (int i = 0; i < wanted.size(); i++) {
            String part = wanted.get(i);
            if (part.equals("**") && i == wanted.size() - 1) {
                return true;
            }
            // A fixed part with digits, such as sha256, passes for an identifier in a path.
            if (i == parts.size()
                    || !(part.equals(ANY)
                            || part.equals("**")
                            || part.equals(parts.get(i))
                            || (parts.get(i).equals(ANY) && part.chars().anyMatch(Character::isDigit)))) {
                return false;
            }
        }
        return wanted.size() == parts.size();
    }
}
