package dev.sonde.agent.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Options written {@code key=value,key=value}. Keys may have any letter case. Faults are illegal arguments. */
public final class GivenOptions {
    private static final Pattern DURATION = Pattern.compile("(?i)(\\d{1,9}) ?(ms|s|m|h)");

    private final Map<String, List<String>> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> unread = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    public GivenOptions(String text) {
        for (String option : text.split(",", -1)) {
            if (!option.isBlank()) {
                String[] pair = option.split("=", 2);
                values.putIfAbsent(pair[0].strip(), new ArrayList<>());
                all(pair[0].strip()).add(pair.length == 2 ? pair[1].strip() : "");
            }
        }
        unread.addAll(values.keySet());
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public List<String> all(String name) {
        unread.remove(name);
        return values.getOrDefault(name, List.of());
    }

    /** The last one given. */
    public String text(String name, String otherwise) {
        List<String> given = all(name);
        return given.isEmpty() ? otherwise : given.get(given.size() - 1);
    }

    public List<String> methods(String name) {
        if (!all(name).stream().allMatch(method -> method.matches("[^ ()]+\\.[^ ().]+"))) {
            throw bad(name, "a method, such as com.example.Jobs.run");
        }
        return all(name);
    }

    public boolean flag(String name) {
        String value = text(name, "false");
        if (!value.matches("(?i)true|false|")) {
            throw bad(name, "true or false");
        }
        return !value.equalsIgnoreCase("false");
    }

    /** Written 0.05 or 5%; 0 if it is not given. */
    public double share(String name) {
        if (!has(name)) {
            return 0;
        }
        String value = text(name, "");
        double share = value.matches("\\d*\\.?\\d+ ?%?")
                ? Double.parseDouble(value.replace("%", "")) / (value.endsWith("%") ? 100 : 1)
                : 0;
        if (share <= 0 || share > 1) {
            throw bad(name, "a share above 0 and up to 1, such as 0.05 or 5%");
        }
        return share;
    }

    /** 0 if it is not given. */
    public long nanos(String name, long leastMillis) {
        if (!has(name)) {
            return 0;
        }
        Matcher written = DURATION.matcher(text(name, ""));
        long millis = !written.matches()
                ? 0
                : Long.parseLong(written.group(1))
                        * switch (written.group(2).toLowerCase(Locale.ROOT)) {
                            case "h" -> 3_600_000L;
                            case "m" -> 60_000L;
                            case "s" -> 1000L;
                            default -> 1L;
                        };
        if (millis < leastMillis || millis > 3_600_000) {
            throw bad(name, "a duration from " + leastMillis + "ms to 1h, with its unit");
        }
        return TimeUnit.MILLISECONDS.toNanos(millis);
    }

    public IllegalArgumentException bad(String name, String wanted) {
        return new IllegalArgumentException("the option " + name + " is " + wanted + ", not " + text(name, "given"));
    }

    public void refuseUnread() {
        if (!unread.isEmpty()) {
            throw new IllegalArgumentException("unknown option " + unread + "; see docs/agent.md");
        }
    }
}
