package dev.sonde.report.text;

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
