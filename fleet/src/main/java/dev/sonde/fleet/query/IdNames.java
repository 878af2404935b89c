package dev.sonde.fleet.query;

import dev.sonde.profile.Method;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the ids in a scope stand for, by the uploads' own names or by a code table. */
final class IdNames {
    private static final String UNNAMED = "[no symbol]";
    private static final Pattern HASHED_USE_CASE = Pattern.compile("#[0-7]\\p{XDigit}{15}");

    private final Map<Long, Method> methods = new HashMap<>();
    private final Map<String, String> files = new HashMap<>();
    private final Map<Long, Integer> lines = new HashMap<>();
    private int unnamed;

    IdNames(SegmentQueries queries) {
        queries.each("""
                WITH used AS (SELECT method, max(owner) AS owner, max(name) AS name, max(signature) AS signature
                  FROM {methods} x GROUP BY method)
                SELECT m.method, coalesce(max(s.owner), max(m.owner)), coalesce(max(s.name), max(m.name)),
                  coalesce(max(s.signature), max(m.signature)), max(s.file), min(s.line)
                FROM used m LEFT JOIN {symbols} s ON s.method = m.method GROUP BY m.method""", row -> {
            long id = row.getLong(1);
            String owner = row.getString(2);
            String name = row.getString(3);
            if (name.isEmpty()) {
                unnamed++;
                return;
            }
            Method method = owner.isEmpty() ? Method.ofNative(name) : Method.ofJava(owner, name, row.getString(4));
            methods.put(id, method);
            String file = row.getString(5);
            if (file != null && !file.isEmpty()) {
                files.put(method.owner(), file);
                lines.put(id, row.getInt(6));
            }
        });
    }

    Method method(long id) {
        Method known = methods.get(id);
        return known != null ? known : new Method(UNNAMED, HexFormat.of().toHexDigits(id), "");
    }

    Collection<Method> methods() {
        return methods.values();
    }

    Set<Long> idsOf(Set<String> qualifiedNames) {
        return methods.keySet().stream()
                .filter(id -> qualifiedNames.contains(method(id).qualifiedName()))
                .collect(Collectors.toSet());
    }

    String useCase(String stored) {
        return HASHED_USE_CASE.matcher(stored).matches()
                ? method(HexFormat.fromHexDigitsToLong(stored.substring(1))).qualifiedName()
                : stored;
    }

    /** By class, where a code table names them. */
    Map<String, String> files() {
        return files;
    }

    /** The method's first line, where a code table has it. */
    @Nullable
    Integer line(long id) {
        Integer line = lines.get(id);
        return line == null || line == 0 ? null : line;
    }

    List<String> warnings() {
        return unnamed == 0
                ? List.of()
                : List.of(
                        unnamed
                                + " of the methods are known only by their hashes. Run sonde symbols on the release's jars, with the agents' key.");
    }
}
