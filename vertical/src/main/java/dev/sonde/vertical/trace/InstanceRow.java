package dev.sonde.vertical.trace;

import dev.sonde.vertical.spec.Expr;
import dev.sonde.vertical.spec.Specification.Attribute;
import java.util.List;
import java.util.function.Function;

/** One event or interval, with its attributes in the order of their declaration. */
final class InstanceRow {
    final long timeNanos;
    final long thread;
    final Object[] values;

    /** A bit for each attribute that rests on an interpolated counter. */
    private int interpolated;

    private int next;

    InstanceRow(long timeNanos, long thread, int attributes) {
        this.timeNanos = timeNanos;
        this.thread = thread;
        values = new Object[attributes];
        values[next++] = (double) timeNanos;
        values[next++] = (double) thread;
    }

    boolean isInterpolated(int attribute) {
        return (interpolated >> attribute & 1) != 0;
    }

    /** Marks the attribute that is being computed. */
    void interpolates() {
        interpolated |= 1 << next;
    }

    /** The value of an attribute of {@code from}, for the attribute that is being computed. */
    Object read(InstanceRow from, int attribute) {
        if (from.isInterpolated(attribute)) {
            interpolates();
        }
        return from.values[attribute];
    }

    /** Computes the declared attributes. {@code supplied} gives those that have no expression. */
    InstanceRow fill(List<Attribute> attributes, Function<Attribute, Object> supplied, Function<Expr, Object> leaves) {
        for (; next < values.length; next++) {
            Attribute attribute = attributes.get(next);
            Expr expr = attribute.value();
            Object value = expr == null ? supplied.apply(attribute) : expr.value(leaves);
            values[next] = attribute.whole() && value instanceof Double number && Double.isFinite(number)
                    ? (Object) (double) number.longValue()
                    : value;
        }
        return this;
    }
}
