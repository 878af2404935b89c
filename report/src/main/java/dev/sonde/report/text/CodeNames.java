package dev.sonde.report.text;

import dev.sonde.common.Amounts;
import dev.sonde.profile.Location;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** How text names methods, places in the source and statements. */
public final class CodeNames {
    private static final int STATEMENT_CHARS = 110;

    private CodeNames() {}

    /** The method with its class, and without its package. */
    public static String shortName(String method) {
        return method.substring(method.lastIndexOf('.', method.lastIndexOf('.') - 1) + 1);
    }

    /** What follows a method's name, such as " (Cart.java:12)", or nothing if the file is unknown. */
    public static String place(String file, int line) {
        return file.isEmpty() ? "" : " (" + file + (line > 0 ? ":" + line : "") + ")";
    }

    /**
     * What follows a blamed method's name: its own line if it is the application's, as in " (Cart.java:12)", or else
     * the application's line that leads to it, as in ", from Cart.add (Cart.java:12)".
     */
    public static String applicationLine(String method, @Nullable Location at) {
        if (at == null) {
            return "";
        }
        String place = at.file().isEmpty() && at.line() > 0 ? " (line " + at.line() + ")" : place(at.file(), at.line());
        return at.method().equals(method) ? place : ", from " + shortName(at.method()) + place;
    }

    /** What follows that, where most of the method's own cost has another method as its innermost frame. */
    public static String leaf(@Nullable String method) {
        if (method == null) {
            return "";
        }
        // Native code without symbols goes by its library's path, and a statement by its text.
        String name = method.startsWith("/")
                ? method.substring(method.lastIndexOf('/') + 1)
                : method.replaceFirst("^([a-z]\\w*\\.)+(?=[A-Z])", "");
        return ", leaf " + statement(name, false);
    }

    /** A line with the costs of the JVM's own threads, if there are any. */
    public static Optional<String> jvmThreads(Map<String, Double> costs, DoubleFunction<String> amount) {
        return costs.entrySet().stream()
                .map(cost -> (cost.getKey().equals("gc") ? "garbage collector" : cost.getKey()) + " "
                        + amount.apply(cost.getValue()))
                .reduce((first, second) -> first + ", " + second)
                .map(parts -> "The JVM's own threads: " + parts);
    }

    /** As in "3 to 212 queries". */
    public static String calls(double before, double after, boolean sql) {
        return Amounts.count(before) + " to " + Amounts.count(after) + (sql ? " queries" : " calls");
    }

    public static String from(String method, String file, int line) {
        return (file.isEmpty() ? shortName(method) : file) + (line > 0 ? ":" + line : "");
    }

    /** A long statement loses its middle, since its table and its condition come last. */
    public static String statement(String text, boolean whole) {
        if (text.isEmpty()) {
            return "(hidden by the fleet's key)";
        }
        return whole || text.length() <= STATEMENT_CHARS
                ? text
                : text.substring(0, STATEMENT_CHARS / 4) + " ... "
                        + text.substring(text.length() - 3 * STATEMENT_CHARS / 4);
    }
}
