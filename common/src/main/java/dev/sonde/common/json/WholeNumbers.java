package dev.sonde.common.json;

import com.fasterxml.jackson.databind.util.StdConverter;

/** Writes a double that is a whole number as 380000000, and not as 3.8E8. */
public final class WholeNumbers extends StdConverter<Double, Number> {
    @Override
    public Number convert(Double value) {
        if ((double) value.longValue() == value) {
            return value.longValue();
        }
        return value;
    }
}
