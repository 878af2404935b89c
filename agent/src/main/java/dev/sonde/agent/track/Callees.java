package dev.sonde.agent.track;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Gives SQL and routes their {@link Callee}. */
final class Callees {
    private static final int MAX_CALLEES = 2000;
    private static final int MAX_CACHED = 1000;
    private static final int MAX_CACHED_CHARS = 4000;

    final Callee unknown = new Callee(false, "(a statement that was prepared before measuring began)");

    private final Callee otherStatement = new Callee(false, "(other)");
    private final Callee otherRoute = new Callee(true, "(other)");
    private final Map<String, Callee> byText = new ConcurrentHashMap<>();
    private final Map<String, Callee> bySql = new ConcurrentHashMap<>();
    private final Losses losses;

    Callees(Losses losses) {
        this.losses = losses;
    }

    Callee ofSql(String sql) {
        Callee known = bySql.get(sql);
        if (known == null) {
            known = named(false, Literals.removedFrom(sql));
            if (sql.length() <= MAX_CACHED_CHARS && bySql.size() < MAX_CACHED) {
                bySql.put(sql, known);
            }
        }
        return known;
    }

    Callee named(boolean http, String text) {
        Callee known = byText.get(text);
        if (known == null && byText.size() >= MAX_CALLEES) {
            losses.add(Losses.Cause.CALLEE);
            return http ? otherRoute : otherStatement;
        }
        return known != null ? known : byText.computeIfAbsent(text, absent -> new Callee(http, text));
    }

    /** Statements with values in their text fill the cache and never come again, so it starts over. */
    void nextBatch() {
        if (bySql.size() >= MAX_CACHED) {
            bySql.clear();
        }
        if (byText.size() >= MAX_CALLEES) {
            byText.values().removeIf(callee -> callee.calls.get() == 0);
            bySql.clear();
        }
        byText.values().forEach(Callee::nextBatch);
        Stream.of(unknown, otherStatement, otherRoute).forEach(Callee::nextBatch);
    }
}
