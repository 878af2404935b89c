package dev.sonde.profile.jfr;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types of one chunk, which it declares in a tree of elements with attributes. */
final class Metadata {
    private record Element(String name, Map<String, String> attributes, List<Element> children) {
        String get(String attribute) {
            return attributes.getOrDefault(attribute, "");
        }
    }

    private static final int MAX_NESTING = 16;
    private static final int MAX_ITEMS = 1 << 18;
    private static final int MAX_FIELDS = 1 << 12;

    private final Map<Long, Type> types = new HashMap<>();
    private final Cursor in;
    private final String[] strings;
    private int elements;

    Metadata(Cursor in, long offset) {
        this.in = in;
        in.seek(offset);
        in.readNumber(); // size
        if (in.readNumber() != 0) {
            throw in.damaged("the description of the types is not where the header says");
        }
        in.readNumber(); // start
        in.readNumber(); // duration
        in.readNumber(); // revision
        IdMap<String> noPool = new IdMap<>();
        strings = new String[in.readCount(MAX_ITEMS)];
        for (int i = 0; i < strings.length; i++) {
            strings[i] = in.readString(noPool);
        }
        List<Element> classes = new ArrayList<>();
        readElement(0, classes);
        List<Type> declared = new ArrayList<>();
        for (Element element : classes) {
            Type type = new Type(id(element.get("id")), element.get("name"));
            types.put(type.id, type);
            declared.add(type);
        }
        for (int i = 0; i < classes.size(); i++) {
            declared.get(i).define(fields(classes.get(i)));
        }
    }

    @Nullable
    Type find(long id) {
        return types.get(id);
    }

    Type get(long id) {
        Type type = types.get(id);
        if (type == null) {
            throw in.damaged("type " + id + " is used but not declared");
        }
        return type;
    }

    Collection<Type> types() {
        return types.values();
    }

    private Element readElement(int nesting, List<Element> classes) {
        if (nesting > MAX_NESTING || ++elements > MAX_ITEMS) {
            throw in.damaged("the description of the types is too deep or too long");
        }
        Element element = new Element(readString(), new HashMap<>(), new ArrayList<>());
        for (int left = in.readCount(MAX_FIELDS); left > 0; left--) {
            element.attributes.put(readString(), readString());
        }
        for (int left = in.readCount(MAX_ITEMS); left > 0; left--) {
            Element child = readElement(nesting + 1, classes);
            if (child.name.equals("field")) {
                element.children.add(child);
            }
        }
        if (element.name.equals("class")) {
            classes.add(element);
        }
        return element;
    }

    private String readString() {
        long index = in.readNumber();
        if (index < 0 || index >= strings.length) {
            throw in.damaged("the description of the types refers to a missing string");
        }
        return strings[(int) index];
    }

    private List<Type.Field> fields(Element type) {
        if (type.children.size() > MAX_FIELDS) {
            throw in.damaged("a type has more than " + MAX_FIELDS + " fields");
        }
        List<Type.Field> fields = new ArrayList<>();
        for (Element field : type.children) {
            fields.add(new Type.Field(
                    field.get("name"),
                    get(id(field.get("class"))),
                    field.get("constantPool").equals("true"),
                    field.get("dimension").equals("1")));
        }
        return fields;
    }

    private long id(String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw in.damaged("a type's id is not a number");
        }
    }
}
