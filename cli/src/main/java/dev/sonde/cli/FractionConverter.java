package dev.sonde.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code 5%} or {@code 0.05}. */
final class FractionConverter implements ITypeConverter<Double> {
    private static final Pattern FRACTION = Pattern.compile("(\\d*[.,]?\\d+(?:[eE]-\\d+)?)\\h*(%?)");

    @Override
    public Double convert(String text) {
        Matcher parts = FRACTION.matcher(text.strip());
        if (!parts.matches()) {
            throw new TypeConversionException("'" + text + "' is not a fraction. Write it as 5% or 0.05.");
        }
        double number = Double.parseDouble(parts.group(1).replace(',', '.'));
        if (!parts.group(2).isEmpty()) {
            return number / 100;
        }
        if (number > 1) {
            throw new TypeConversionException(
                    "'" + text + "' could be a percentage or a factor. Write a percentage with its sign, as in 5%.");
        }
        return number;
    }
}
