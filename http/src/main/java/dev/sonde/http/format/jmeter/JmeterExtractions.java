package dev.sonde.http.format.jmeter;

import dev.sonde.http.format.Extraction;
import dev.sonde.http.format.RequestDraft;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Request;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The variables that a plan has taken from answers so far, and the rules for those that a sampler uses. Plans reuse a
 * name such as {@code id} for orders and then for users. A search reorders requests, so each extractor gets a
 * placeholder of its own.
 */
final class JmeterExtractions {
    private record Taken(JmeterExtractor.Setting setting, Request source) {}

    private final Map<String, Taken> current = new HashMap<>();
    private final Set<String> unknown = new HashSet<>();
    private final Map<Taken, String> placeholders = new LinkedHashMap<>();

    /** A thread group does not see the variables of another. */
    void clear() {
        current.clear();
        unknown.clear();
    }

    /** From here on the variable holds something that no rule can find, whatever it held before. */
    void forget(String variable) {
        current.keySet().removeIf(name -> isPartOf(name, variable));
        unknown.add(variable);
    }

    void define(JmeterExtractor.Setting setting, Request source) {
        current.put(setting.variable(), new Taken(setting, source));
    }

    boolean isUnknown(String variable) {
        return unknown.contains(variable) && !current.containsKey(variable);
    }

    /** Whether the request holds the present value of the variable. */
    boolean isUsedBy(String variable, Request request) {
        return current.entrySet().stream()
                .filter(entry -> isPartOf(entry.getKey(), variable))
                .map(entry -> placeholders.getOrDefault(entry.getValue(), ""))
                .anyMatch(request.placeholders()::contains);
    }

    /** The text, with a placeholder in it, that stands for the variable if an extractor has set that. */
    Optional<String> valueOf(String variable) {
        return Optional.ofNullable(current.get(variable)).map(taken -> {
            if (!placeholders.containsKey(taken)) {
                placeholders.put(taken, nameOf(taken));
            }
            return taken.setting.before()
                    + RequestDraft.fromEnvironment(placeholders.getOrDefault(taken, ""))
                    + taken.setting.after();
        });
    }

    /** The rules for the placeholders in these requests, which are all of the plan's. */
    List<Extraction> rules(List<Request> requests) {
        Set<String> used = new HashSet<>();
        Map<String, Set<Request>> byRoute = new HashMap<>();
        for (Request request : requests) {
            used.addAll(request.placeholders());
            byRoute.computeIfAbsent(request.route(), route -> new HashSet<>()).add(request);
        }
        return placeholders.entrySet().stream()
                .filter(entry -> used.contains(entry.getValue()))
                .map(entry -> new Extraction(
                        entry.getValue(),
                        entry.getKey().setting.rule(),
                        entry.getKey().source,
                        byRoute.getOrDefault(entry.getKey().source.route(), Set.of())
                                        .size()
                                > 1))
                .toList();
    }

    /**
     * A secret keeps the name under which the environment may give it. Other names end in a digest of their source, so
     * that two plans do not share one, and a saved input finds its rule again.
     */
    private String nameOf(Taken taken) {
        String variable = taken.setting.variable();
        String base = Secrets.isSecret(variable)
                ? RequestDraft.environmentName(variable)
                : "LIVE_" + variable.replaceAll("\\W", "_")
                        + "_%04x".formatted((taken.source.route() + taken.setting.rule()).hashCode() & 0xffff);
        String name = base;
        for (int use = 2; placeholders.containsValue(name); use++) {
            name = base + "__" + use;
        }
        return name;
    }

    /** Beside NAME, an extractor sets NAME_1 for the first of all matches and NAME_g1 for a group. */
    private static boolean isPartOf(String name, String variable) {
        return name.startsWith(variable) && name.substring(variable.length()).matches("(_1)?(_g1)?");
    }
}
