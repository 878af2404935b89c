package dev.sonde.http.request;

import java.util.List;
import java.util.Optional;

/** What an API description allows for one value. Children are looked up on demand, since a schema may contain itself. */
public interface Schema {
    /** For a value that nobody described. */
    Schema ANY = new Schema() {};

    /** The kinds of value that a schema can demand. */
    enum Type {
        ANY,
        STRING,
        INTEGER,
        NUMBER,
        BOOLEAN,
        ARRAY,
        OBJECT
    }

    /** Both ends are allowed. */
    record Range(double least, double most) {
        public static final Range ALL = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

        public boolean holds(double value) {
            return value >= least && value <= most;
        }
    }

    default Type type() {
        return Type.ANY;
    }

    /** The only values allowed, as text without quotes; empty if any is. */
    default List<String> choices() {
        return List.of();
    }

    /** Of a number its value, of a string its length, of an array the count of its items. */
    default Range range() {
        return Range.ALL;
    }

    /** What a number must be a multiple of, or 0. */
    default double step() {
        return 0;
    }

    /** Whether a string has the pattern and the format (a date, a UUID) that are demanded. Its length is not judged. */
    default boolean isWellFormed(String text) {
        return true;
    }

    default boolean hasUniqueItems() {
        return false;
    }

    default Schema item() {
        return ANY;
    }

    /** Nothing if an object may not have this property. */
    default Optional<Schema> property(String name) {
        return Optional.of(ANY);
    }

    default boolean requires(String property) {
        return false;
    }
}
