package dev.sonde.profile.jfr;

import java.util.Arrays;
import java.util.List;

/** A type that a chunk declares. It holds the fields of the value that it read last, which spares an object for each. */
final class Type {
    enum Encoding {
        NUMBER,
        BYTE,
        FLOAT,
        DOUBLE,
        STRING,
        FIELDS
    }

    /** @param pooled whether the value is the id of a constant */
    record Field(String name, Type type, boolean pooled, boolean array) {}

    private static final int MAX_NESTING = 16;

    final long id;
    final String name;
    private final Encoding encoding;
    private Field[] fields = {};
    private Encoding[] encodings = {};

    /** One longer than the fields: the last slot stands for every field that the type lacks. */
    private long[] numbers = {0};

    private String[] texts = {""};

    Type(long id, String name) {
        this.id = id;
        this.name = name;
        this.encoding = switch (name) {
            case "char", "short", "int", "long" -> Encoding.NUMBER;
            case "boolean", "byte" -> Encoding.BYTE;
            case "float" -> Encoding.FLOAT;
            case "double" -> Encoding.DOUBLE;
            case "java.lang.String" -> Encoding.STRING;
            default -> Encoding.FIELDS;
        };
    }

    /** Sets the fields. This cannot be done in the constructor, since types refer to each other. */
    void define(List<Field> declared) {
        fields = declared.toArray(new Field[0]);
        encodings = new Encoding[fields.length];
        for (int i = 0; i < fields.length; i++) {
            encodings[i] = fields[i].pooled ? Encoding.NUMBER : fields[i].type.encoding;
        }
        numbers = new long[fields.length + 1];
        texts = new String[fields.length + 1];
        Arrays.fill(texts, "");
    }

    int fieldCount() {
        return fields.length;
    }

    Field field(int slot) {
        return fields[slot];
    }

    /** The slot of the first field with one of these names. Without one, the slot reads as 0 or empty. */
    int slot(String... names) {
        List<String> wanted = Arrays.asList(names);
        int slot = 0;
        while (slot < fields.length && !wanted.contains(fields[slot].name)) {
            slot++;
        }
        return slot;
    }

    long number(int slot) {
        return numbers[slot];
    }

    long number(String field) {
        return numbers[slot(field)];
    }

    String text(int slot) {
        return texts[slot];
    }

    String text(String field) {
        return texts[slot(field)];
    }

    /** Reads one value. Arrays and nested values are passed over. */
    void read(Cursor in, IdMap<String> strings) {
        if (encoding == Encoding.FIELDS) {
            readFields(in, strings, 0);
        } else {
            readScalar(in, strings, encoding, fields.length);
        }
    }

    private void readFields(Cursor in, IdMap<String> strings, int nesting) {
        // A value of no bytes could be repeated without end.
        if (nesting > MAX_NESTING || fields.length == 0) {
            throw in.damaged("a type is empty or contains itself");
        }
        for (int slot = 0; slot < fields.length; slot++) {
            readField(in, strings, slot, nesting);
        }
    }

    void readField(Cursor in, IdMap<String> strings, int slot, int nesting) {
        for (int left = fields[slot].array ? in.readCount(Integer.MAX_VALUE) : 1; left > 0; left--) {
            if (encodings[slot] == Encoding.NUMBER) {
                numbers[slot] = in.readNumber();
            } else if (encodings[slot] == Encoding.FIELDS) {
                fields[slot].type.readFields(in, strings, nesting + 1);
            } else {
                readScalar(in, strings, encodings[slot], slot);
            }
        }
    }

    private void readScalar(Cursor in, IdMap<String> strings, Encoding scalar, int slot) {
        switch (scalar) {
            case BYTE -> numbers[slot] = in.readByte();
            case FLOAT -> in.seek(in.position() + Float.BYTES);
            case DOUBLE -> in.seek(in.position() + Double.BYTES);
            case STRING -> texts[slot] = in.readString(strings);
            default -> numbers[slot] = in.readNumber();
        }
    }
}
