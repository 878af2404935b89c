package subjects;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;

/** What every subject server answers. A route reads the value of its first query parameter, whatever its name. */
final class Routes {
    private static final Set<String> CACHED_KEYS = ConcurrentHashMap.newKeySet();
    private static final Map<String, Long> ITEMS_BY_COOKIE = new ConcurrentHashMap<>();

    /** An answer; {@code cookie} is the value for Set-Cookie, or null. */
    record Reply(int status, String text, String cookie) {
        byte[] body() {
            return text.getBytes(StandardCharsets.UTF_8);
        }
    }

    private Routes() {}

    /** Answers a request; {@code query} and {@code cookie} are null when it has none. */
    static Reply serve(String path, String query, String cookie) {
        String value =
                query == null ? "0" : query.substring(query.indexOf('=') + 1).split("&", -1)[0];
        try {
            return switch (path) {
                case "/" -> ok(0);
                case "/quick" -> ok(Work.quick(Long.parseLong(value)));
                case "/spin" -> ok(Work.spin(Long.parseLong(value)));
                case "/sleep" -> ok(Work.nap(Long.parseLong(value)));
                case "/blocked" -> ok(Work.awaitLock(Long.parseLong(value)));
                case "/alloc" -> ok(Work.allocate(Long.parseLong(value)));
                case "/calls" -> ok(Work.repeat(Long.parseLong(value)));
                case "/brackets" -> ok(Work.unclosed(value));
                case "/pool" -> ok(Work.onPool(Long.parseLong(value)));
                case "/forkjoin" -> ok(Work.onForkJoin(Long.parseLong(value)));
                case "/async" -> ok(Work.onCompletableFuture(Long.parseLong(value)));
                case "/virtual" -> ok(Work.onVirtualThread(Long.parseLong(value)));
                case "/same" -> ok(Work.same(Long.parseLong(value)));
                case "/cached" -> ok(CACHED_KEYS.add(value) ? Work.fillCache() : 0);
                case "/stuck" -> ok(Work.forever());
                case "/die" -> die();
                case "/status" -> new Reply(Integer.parseInt(value), value, null);
                case "/add" -> add(cookie);
                case "/cart" -> cart(cookie);
                default -> new Reply(404, "no such route", null);
            };
        } catch (NumberFormatException e) {
            return new Reply(400, "not a number", null);
        } catch (InterruptedException | ExecutionException | ReflectiveOperationException e) {
            return new Reply(500, e.toString(), null);
        }
    }

    private static Reply add(String cookie) {
        String cart = cookie == null ? "cart=" + UUID.randomUUID() : cookie;
        return new Reply(200, ITEMS_BY_COOKIE.merge(cart, 1L, Long::sum).toString(), cart);
    }

    private static Reply cart(String cookie) {
        long items = cookie == null ? 0 : ITEMS_BY_COOKIE.getOrDefault(cookie, 0L);
        return new Reply(200, items + " items at " + Work.priceCart(items), null);
    }

    private static Reply die() {
        Runtime.getRuntime().halt(42);
        throw new AssertionError("halt returned");
    }

    private static Reply ok(long result) {
        return new Reply(200, Long.toString(result), null);
    }
}
