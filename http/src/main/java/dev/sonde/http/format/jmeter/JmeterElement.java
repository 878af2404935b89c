package dev.sonde.http.format.jmeter;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** An element of a JMeter plan, with those below it, which the file keeps in the {@code hashTree} that follows it. */
record JmeterElement(Element xml, List<JmeterElement> below) {
    static List<JmeterElement> in(Element tree) {
        List<JmeterElement> elements = new ArrayList<>();
        for (Element child : children(tree)) {
            if (!child.getTagName().equals("hashTree")) {
                elements.add(new JmeterElement(child, new ArrayList<>()));
            } else if (elements.isEmpty()) {
                elements.addAll(in(child));
            } else {
                elements.get(elements.size() - 1).below().addAll(in(child));
            }
        }
        return elements;
    }

    String kind() {
        return xml.getTagName();
    }

    String position() {
        return ", " + kind() + " \"" + xml.getAttribute("testname") + "\"";
    }

    boolean isEnabled() {
        return !xml.getAttribute("enabled").equalsIgnoreCase("false");
    }

    /** A property's text, or empty. */
    String text(String name) {
        return property(name).map(property -> property.xml.getTextContent()).orElse("");
    }

    boolean is(String name) {
        return text(name).strip().equalsIgnoreCase("true");
    }

    /** The items of the collection that these property names lead to. */
    List<JmeterElement> items(String... path) {
        Optional<JmeterElement> at = Optional.of(this);
        for (String name : path) {
            at = at.flatMap(element -> element.property(name));
        }
        return at.stream()
                .flatMap(element -> children(element.xml).stream())
                .map(item -> new JmeterElement(item, List.of()))
                .toList();
    }

    private Optional<JmeterElement> property(String name) {
        return items().stream()
                .filter(item -> item.xml.getAttribute("name").equals(name))
                .findFirst();
    }

    private static List<Element> children(Element parent) {
        List<Element> children = new ArrayList<>();
        for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element element) {
                children.add(element);
            }
        }
        return children;
    }
}
