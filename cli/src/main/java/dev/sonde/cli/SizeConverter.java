package dev.sonde.cli;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a size in bytes, such as 500, 64KB or 1.5 MiB. A kilobyte is 1,024 bytes. */
final class SizeConverter implements ITypeConverter<Integer> {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,6})?) ?(?:([kmg])i?)?b?");

    @Override
    public Integer convert(String text) {
        Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new TypeConversionException("'" + text + "' is not a size. Write it like 500, 64KB or 1MB.");
        }
        int power = size.group(2) == null ? 0 : "kmg".indexOf(size.group(2)) + 1;
        return (int) (Double.parseDouble(size.group(1)) * Math.pow(1024, power));
    }
}
