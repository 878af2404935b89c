package dev.sonde.search.pool;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.common.io.Texts;
import dev.sonde.common.json.Json;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What each route costs in production, by which a search chooses where to start. Routes are written {@code GET /users/{id}}. */
public record RouteWeights(Map<String, Double> weights) {
    private static final long MAX_BYTES = 4 << 20;

    public static RouteWeights read(Path file) {
        JsonNode given;
        try (Reader in = Texts.open(file, MAX_BYTES)) {
            given = Json.STANDARD.readTree(in).path("weights");
        } catch (IOException e) {
            throw new InputException(
                    file + " is not whole JSON. Write it with sonde fleet export " + Setting.TO + " weights.", e);
        }
        Map<String, Double> weights = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> route : given.properties()) {
            double weight = route.getValue().asDouble(-1);
            if (!route.getKey().strip().matches("(?s)\\S+\\s+/.*") || !(weight >= 0 && weight <= Float.MAX_VALUE)) {
                throw new InputException(file + " has '" + route.getKey()
                        + "', which is not a route with a weight, such as \"GET /users/{id}\": 0.4.");
            }
            weights.put(route.getKey().strip(), weight);
        }
        if (weights.isEmpty()) {
            throw new InputException(
                    file + " has no \"weights\". Write it with sonde fleet export " + Setting.TO + " weights.");
        }
        return new RouteWeights(weights);
    }

    /** So many of the pool's requests, with each route as often as its weight says; none if no route matches. */
    public List<Request> draw(List<Request> pool, int count) {
        Map<String, List<Request>> byRoute = new LinkedHashMap<>();
        for (Request request : pool) {
            weights.keySet().stream()
                    .filter(route -> matches(route, request))
                    .max(Comparator.comparingInt(
                            route -> route.replaceAll("\\{[^/]*}|\\*", "").length()))
                    .filter(route -> weight(route) > 0)
                    .ifPresent(route -> byRoute.computeIfAbsent(route, absent -> new ArrayList<>())
                            .add(request));
        }
        Map<String, Integer> taken = new HashMap<>();
        List<Request> drawn = new ArrayList<>();
        while (drawn.size() < count && !byRoute.isEmpty()) {
            String route = Collections.max(
                    byRoute.keySet(),
                    Comparator.comparingDouble(one -> weight(one) / (2 * taken.getOrDefault(one, 0) + 1)));
            List<Request> requests = requireNonNull(byRoute.get(route));
            drawn.add(requests.get((taken.merge(route, 1, Integer::sum) - 1) % requests.size()));
        }
        return drawn;
    }

    private double weight(String route) {
        return weights.getOrDefault(route, 0.0);
    }

    private static boolean matches(String route, Request request) {
        String[] words = route.split("\\s+", 2);
        String[] template = words[1].split("/", -1);
        String[] path = request.parsedUrl().target().split("\\?", 2)[0].split("/", -1);
        for (int i = 0; i < template.length && words[0].equalsIgnoreCase(request.method()); i++) {
            if (template[i].equals("**")) {
                return true;
            }
            if (i == path.length || !(template[i].equals(path[i]) || template[i].startsWith("{"))) {
                return false;
            }
        }
        return words[0].equalsIgnoreCase(request.method()) && template.length == path.length;
    }
}
