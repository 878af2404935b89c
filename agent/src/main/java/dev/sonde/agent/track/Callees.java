package dev.sonde.agent.track;

import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives SQL and routes their {@link Callee}. */
final class Callees {
    /** A callee with its calling line and its place in the map, beside its text. */
    private static final int CALLEE_BYTES = 150;

    /** A place in the cache, beside its text. */
    private static final int CACHED_BYTES = 48;

    private static final int MAX_CACHED_CHARS = 4000;

    final Callee unknown = new Callee(false, "(a statement that was prepared before measuring began)");
    final Callee unlike = new Callee(false, "(a batch of unlike statements)");
    private final Callee otherStatement = new Callee(false, "(other)");
    private final Callee otherRoute = new Callee(true, "(other)");
    private final Map<String, Callee> byText = new ConcurrentHashMap<>();
    private final Map<String, Callee> bySql = new ConcurrentHashMap<>();
    private final HeapBudget budget;
    private final HeapBudget cacheBudget;
    private volatile boolean full;
    private volatile boolean cacheFull;

    Callees(BudgetShares shares) {
        this.budget = shares.callees;
        this.cacheBudget = shares.sqlCache;
    }

    /** What stands for the callees that there is no room for. */
    Callee other(boolean http) {
        return http ? otherRoute : otherStatement;
    }

    Callee ofSql(String sql) {
        Callee known = bySql.get(sql);
        if (known == null) {
            known = named(false, SqlMasker.removedFrom(sql));
            if (sql.length() <= MAX_CACHED_CHARS && !cacheFull) {
                long bytes = CACHED_BYTES + HeapBudget.bytesOf(sql);
                if (!cacheBudget.reserve(bytes)) {
                    cacheFull = true;
                } else if (bySql.putIfAbsent(sql, known) != null) {
                    cacheBudget.release(bytes);
                }
            }
        }
        return known;
    }

    Callee named(boolean http, String text) {
        Callee known = byText.get(text);
        if (known != null) {
            return known;
        }
        Callee created = new Callee(http, text);
        if (!budget.reserve(bytesOf(created))) {
            full = true;
            return other(http);
        }
        known = byText.putIfAbsent(text, created);
        if (known == null) {
            return created;
        }
        budget.release(bytesOf(created));
        return known;
    }

    private static long bytesOf(Callee callee) {
        return CALLEE_BYTES + HeapBudget.bytesOf(callee.text);
    }

    /** Statements with values in their text fill the cache and never come again, so it starts over. */
    void nextBatch() {
        if (cacheFull || full) {
            cacheFull = false;
            for (Iterator<String> all = bySql.keySet().iterator(); all.hasNext(); ) {
                cacheBudget.release(CACHED_BYTES + HeapBudget.bytesOf(all.next()));
                all.remove();
            }
        }
        if (full) {
            full = false;
            for (Iterator<Callee> all = byText.values().iterator(); all.hasNext(); ) {
                Callee callee = all.next();
                if (!callee.inUse) {
                    all.remove();
                    budget.release(bytesOf(callee));
                }
            }
        }
        for (Callee callee : byText.values()) {
            callee.inUse = false;
        }
    }
}
