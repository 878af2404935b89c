package dev.sonde.search.contrast;

import dev.sonde.profile.Frame;
import dev.sonde.profile.Location;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.record.agent.IncludedCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds the line, the call path and the leaf behind a method's cost, each by the weight of the stacks that show it.
 *
 * @param called the methods that slow requests called; the frames beneath them are the server's own loop
 */
record CostLocations(IncludedCode code, Set<Method> called) {
    private static final int CALLEES = 3;
    private static final int LONGEST_TURN = 20;

    /** A stack, with the index of the method's frame in it. */
    record Sighting(TraceCharges.Charge charge, int index) {
        Stack stack() {
            return charge.stack();
        }

        /** The method that drives this one here, if any. */
        Optional<Method> driver() {
            return charge.driver() > index ? Optional.of(charge.method(charge.driver())) : Optional.empty();
        }

        Frame frame() {
            return stack().frames().get(index);
        }

        List<Frame> outward() {
            return stack().frames().subList(index, stack().frames().size());
        }
    }

    Bottleneck.Site of(Method method, List<Sighting> sightings) {
        int line = heaviest(sightings, one -> Optional.of(one.frame().line()).filter(known -> known > 0))
                .orElseGet(() -> code.firstLine(method));
        Location location = new Location(method.qualifiedName(), code.file(method), line);
        List<Location> path = new ArrayList<>(
                heaviest(sightings, one -> Optional.of(callers(one))).orElse(List.of()));
        path.add(location);
        boolean application = code.scope().isApplication(method);
        Optional<Location> applicationLine = heaviest(
                sightings,
                one -> code.scope().applicationFrame(one.stack(), one.index()).map(code::locate));
        Optional<String> leaf = heaviest(
                        sightings,
                        one -> one.stack().frames().stream()
                                .map(Frame::method)
                                .filter(inner -> !inner.owner().isEmpty() && !isProbe(inner))
                                .findFirst())
                .filter(inner -> !inner.equals(method))
                .map(Method::qualifiedName);
        Optional<String> driver = heaviest(sightings, one -> Optional.of(one.driver()))
                .flatMap(most -> most)
                .map(Method::qualifiedName);
        return new Bottleneck.Site(
                location.file(),
                line,
                application ? "application" : "library",
                leaf.orElse(null),
                driver.orElse(null),
                application ? null : applicationLine.orElse(null),
                path);
    }

    LeadingMethod leading(Method method, double share, List<Sighting> sightings) {
        Bottleneck.Site site = of(method, sightings);
        List<Location> path = site.path();
        return new LeadingMethod(
                method.qualifiedName(),
                path.get(path.size() - 1),
                path.size() > 1 ? path.get(path.size() - 2) : null,
                heaviest(sightings, one -> Optional.of(callees(one))).orElse(List.of()),
                site.leaf(),
                site.applicationLine(),
                share);
    }

    private List<String> callees(Sighting sighting) {
        List<Method> beneath = IntStream.rangeClosed(1, sighting.index)
                .mapToObj(step ->
                        sighting.stack().frames().get(sighting.index - step).method())
                .filter(code.scope()::includes)
                .toList();
        // Counts cannot tell which loop of a recursion multiplies its calls, so a whole turn of it is shown.
        int turn = beneath.indexOf(sighting.frame().method()) + 1;
        return beneath.stream()
                .limit(turn <= LONGEST_TURN ? Math.max(CALLEES, turn) : CALLEES)
                .map(Method::qualifiedName)
                .toList();
    }

    private static boolean isProbe(Method method) {
        return method.owner().startsWith("java.lang.Sonde") || method.owner().startsWith("dev.sonde.agent.");
    }

    /** The included frames from the entry point to the method's first appearance; a cycle among them is cut out. */
    private List<Location> callers(Sighting sighting) {
        List<Frame> frames = sighting.outward();
        List<Frame> path = new ArrayList<>();
        Map<Method, Integer> places = new HashMap<>();
        for (int i = frames.size() - 1;
                !frames.get(i).method().equals(sighting.frame().method());
                i--) {
            Frame frame = frames.get(i);
            if (path.isEmpty() ? called.contains(frame.method()) : code.scope().includes(frame.method())) {
                List<Frame> cycle = path.subList(places.getOrDefault(frame.method(), path.size()), path.size());
                cycle.forEach(again -> places.remove(again.method()));
                cycle.clear();
                places.put(frame.method(), path.size());
                path.add(frame);
            }
        }
        return path.stream().map(code::locate).toList();
    }

    private static <T> Optional<T> heaviest(List<Sighting> sightings, Function<Sighting, Optional<T>> feature) {
        Map<T, Double> costs = new LinkedHashMap<>();
        for (Sighting sighting : sightings) {
            feature.apply(sighting).ifPresent(value -> costs.merge(value, sighting.charge.cost(), Double::sum));
        }
        return costs.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }
}
