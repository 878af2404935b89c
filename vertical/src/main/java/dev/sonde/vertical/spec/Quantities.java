package dev.sonde.vertical.spec;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Numbers with units. Times become nanoseconds, and sizes bytes. */
final class Quantities {
    private static final Pattern PARTS = Pattern.compile("([0-9.]+(?:e[+-]?\\d+)?) ?(.*)");
    private static final Map<String, Double> TIMES =
            Map.of("ns", 1.0, "us", 1e3, "ms", 1e6, "s", 1e9, "m", 60e9, "min", 60e9);
    private static final Map<String, Double> OTHERS = Map.of(
            "", 1.0, "%", 0.01, "b", 1.0, "kb", 1e3, "mb", 1e6, "gb", 1e9, "kib", 0x1p10, "mib", 0x1p20, "gib", 0x1p30);

    private Quantities() {}

    static double of(Token token, SpecificationText source) {
        Matcher parts = parts(token);
        Double factor = TIMES.getOrDefault(parts.group(2), OTHERS.get(parts.group(2)));
        if (factor == null) {
            throw source.error(
                    token,
                    "'" + parts.group(2) + "' is no unit. Write ns, us, ms, s, min, KB, MB, GB, KiB, MiB, GiB or %.");
        }
        return factor * Double.parseDouble(parts.group(1));
    }

    static long nanos(TerminalNode number, SpecificationText source) {
        Token token = number.getSymbol();
        if (!TIMES.containsKey(parts(token).group(2))) {
            throw source.error(token, "'" + token.getText() + "' is no time. Give it a unit, as in 10ms.");
        }
        return (long) of(token, source);
    }

    private static Matcher parts(Token token) {
        Matcher parts = PARTS.matcher(token.getText().toLowerCase(Locale.ROOT).replace("_", ""));
        if (!parts.matches()) {
            throw new IllegalStateException("the grammar let " + token.getText() + " pass as a number");
        }
        return parts;
    }
}
