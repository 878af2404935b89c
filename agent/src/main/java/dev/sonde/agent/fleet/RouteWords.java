package dev.sonde.agent.fleet;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.framework.Grpc;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The words of the routes that the application has declared: its routers' templates, the paths at which its handlers are
 * mounted, and the option {@code route}. Any other part of a path may be a user's name, and stays out of an upload.
 */
final class RouteWords {
    /** A word's place in the set, beside its text. */
    private static final int WORD_BYTES = 48;

    private final Set<String> words = ConcurrentHashMap.newKeySet();
    private final HeapBudget budget;
    private volatile boolean full;

    /** Some routes that hide nothing, by their hash. Words are never taken back, and a race only loses an entry. */
    private final @Nullable String[] whole = new String[64];

    RouteWords(HeapBudget budget) {
        this.budget = budget;
    }

    /** Whether there was no room for some word, which routes then have {@code {id}} in place of. */
    boolean isFull() {
        return full;
    }

    /** Takes a path or a part of one, which may follow a method and a space. */
    void declare(String path) {
        for (String word : path.replace(' ', '/').split("/", 0)) {
            if (!isSafe(word)) {
                if (budget.reserve(WORD_BYTES + HeapBudget.bytesOf(word))) {
                    words.add(word);
                } else {
                    full = true;
                }
            }
        }
    }

    /** Gives {@code GET /users/{id}} for {@code GET /users/ada}, and the very same string if nothing in it is hidden. */
    String mask(String route) {
        int slot = route.hashCode() & (whole.length - 1);
        if (route.equals(whole[slot])) {
            return route;
        }
        String masked = hideWords(route);
        if (masked.equals(route)) {
            whole[slot] = route;
        }
        return masked;
    }

    private String hideWords(String route) {
        int space = route.indexOf(' ');
        String method = route.substring(0, space);
        if (method.equals(Grpc.METHOD)) {
            // Its path is a service and a method of the schema.
            return route;
        }
        String masked = route;
        // From the end, so that a replacement moves nothing that is still to come.
        for (int to = route.length(), from; to > space; to = from - 1) {
            from = Math.max(space, route.lastIndexOf('/', to - 1)) + 1;
            if (!isSafe(route.substring(from, to))) {
                masked = masked.substring(0, from) + "{id}" + masked.substring(to);
            }
        }
        return switch (method) {
            case "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS" -> masked;
            default -> words.contains(method) ? masked : "OTHER" + masked.substring(space);
        };
    }

    private boolean isSafe(String word) {
        return word.isEmpty() || word.equals("{id}") || word.equals("**") || words.contains(word);
    }
}
