package dev.sonde.profile.metric;

import dev.sonde.common.InputException;
import dev.sonde.common.Spelling;
import dev.sonde.common.io.Resources;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Every metric that Sonde can measure, from the application's layer down to the hardware's. */
public final class MetricCatalogue {
    private static final Map<String, Metric> BY_NAME = load();

    private MetricCatalogue() {}

    private static Map<String, Metric> load() {
        Map<String, Metric> all = new LinkedHashMap<>();
        for (Map<String, String> row : Resources.table(MetricCatalogue.class, "catalogue.csv")) {
            UnaryOperator<String> cell = name -> row.getOrDefault(name, "");
            Metric.Kind kind = Metric.Kind.valueOf(cell.apply("kind").toUpperCase(Locale.ROOT));
            all.put(
                    cell.apply("name"),
                    new Metric(
                            cell.apply("name"),
                            kind,
                            cell.apply("unit"),
                            cell.apply("origin"),
                            cell.apply("set"),
                            cell.apply("parts"),
                            cell.apply("description")));
        }
        return all;
    }

    public static List<Metric> all() {
        return List.copyOf(BY_NAME.values());
    }

    public static List<String> names() {
        return List.copyOf(BY_NAME.keySet());
    }

    public static boolean has(String name) {
        return BY_NAME.containsKey(name);
    }

    /** A name that the catalogue lacks, as in a later Sonde's recording, is taken for a count. */
    public static Metric of(String name) {
        Metric known = BY_NAME.get(name);
        return known != null ? known : new Metric(name, Metric.Kind.RATE, "count", "", "extra", "", "");
    }

    /**
     * The metrics that a name stands for, in any letter case: one metric, all beneath a prefix such as {@code vm.gc} or
     * {@code vm.gc.*}, {@code default}, {@code all} or {@code none}.
     */
    public static List<String> matching(String typed) {
        String name = typed.strip().toLowerCase(Locale.ROOT);
        String prefix = name.replaceFirst("\\.?\\*?$", "") + ".";
        Predicate<Metric> wanted = switch (name) {
            case "all", "*" -> metric -> true;
            case "default" -> metric -> !metric.set().equals("extra");
            case "none" -> metric -> metric.set().equals("always");
            default -> metric -> metric.name().equals(name) || (!has(name) && (metric.name() + ".").startsWith(prefix));
        };
        List<String> found = all().stream().filter(wanted).map(Metric::name).toList();
        if (found.isEmpty()) {
            throw new InputException("There is no metric '" + typed + "'." + Spelling.suggestion(name, names())
                    + " 'sonde metrics' lists them.");
        }
        return found;
    }
}
