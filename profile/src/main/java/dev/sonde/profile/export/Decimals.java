package dev.sonde.profile.export;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers as every tool reads them: no exponent, and no fraction unless there is one. */
final class Decimals {
    /** Drops the last digits of a double, where sums of decimal fractions go astray. */
    private static final MathContext DIGITS = new MathContext(15);

    private Decimals() {}

    static String of(double value) {
        long whole = (long) value;
        return (double) whole == value
                ? Long.toString(whole)
                : BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros().toPlainString();
    }
}
