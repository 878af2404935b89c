package dev.sonde.agent.track;

import dev.sonde.agent.budget.HeapBudget;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The routes that routers have matched, by method and then segment by segment. Once a route is in it, neither matching
 * nor guessing it allocates. When its room is used up, further routes are named by their paths.
 */
final class RouteTree {
    /** A node with its reference to its children, or a template's place in the map, beside their texts. */
    private static final int NODE_BYTES = 100;

    /** The start of one or more routes. */
    static final class Node {
        private final @Nullable Node parent;
        private final @Nullable Node sibling;
        private final String segment;
        private final boolean variable;

        /** The number of the path's segments up to here; 0 for a method. */
        private final int depth;

        private final AtomicReference<@Nullable Node> firstChild = new AtomicReference<>();

        /** Set where a route ends. */
        private volatile @Nullable String name;

        private Node(@Nullable Node parent, @Nullable Node sibling, String segment) {
            this.parent = parent;
            this.sibling = sibling;
            this.segment = segment;
            this.variable = RouteTemplate.isVariable(segment);
            this.depth = parent == null ? -1 : parent.depth + 1;
        }

        /** Notes that a route ends here, and returns its name. */
        String complete() {
            String known = name;
            if (known == null) {
                known = depth == 0 ? text().concat("/") : text();
                name = known;
            }
            return known;
        }

        private String text() {
            return parent == null || depth == 0 ? segment.concat(" ") : String.join("/", parent.text(), segment);
        }
    }

    /**
     * What a router has matched.
     *
     * @param path the end of the request's path that the template starts at, or null if that is to be found out
     * @param last false if the template covers only the start of that
     */
    record Step(String template, @Nullable String path, boolean last) {}

    private final Node root = new Node(null, null, "");
    private final Map<String, RouteTemplate> templates = new ConcurrentHashMap<>();
    private final HeapBudget budget;
    private final Consumer<String> declared;

    /** {@code declared} gets each segment of each new template. */
    RouteTree(HeapBudget budget, Consumer<String> declared) {
        this.declared = declared;
        this.budget = budget;
    }

    /** The name of a known route that fits the path, or null. A literal segment goes before a variable. */
    @Nullable
    String guess(String method, String path) {
        Node start = find(root, method);
        return start == null ? null : guess(start, path, PathSegments.start(path, 0));
    }

    private static @Nullable String guess(Node node, String path, int start) {
        if (start == path.length()) {
            return node.name;
        }
        int next = PathSegments.next(path, start);
        String ofVariable = null;
        for (Node child = node.firstChild.get(); child != null; child = child.sibling) {
            if (child.variable) {
                ofVariable = ofVariable == null ? guess(child, path, next) : ofVariable;
            } else if (PathSegments.is(path, start, child.segment)) {
                String ofLiteral = guess(child, path, next);
                if (ofLiteral != null) {
                    return ofLiteral;
                }
            }
        }
        return ofVariable;
    }

    /** Adds a route by its name. */
    void learn(String name) {
        Node node = root;
        for (String part : name.split(" ?/", 0)) {
            node = node == null ? null : child(node, part);
        }
        if (node != null) {
            node.complete();
        }
    }

    /**
     * Lays a template over a path, and returns the node where it ends; null if it does not fit.
     *
     * @param earlier where the router's last step ended, if any
     */
    @Nullable
    Node match(String method, String path, @Nullable Node earlier, Step step) {
        RouteTemplate template = parsed(step.template);
        if (template == null || template.takesAll()) {
            return null;
        }
        int offset = step.path == null
                ? offsetOf(template, path, step.last)
                : PathSegments.count(path) - PathSegments.count(step.path);
        if (offset < 0 || offset > Routes.MAX_SEGMENTS) {
            return null;
        }
        Node node = earlier != null ? earlier : child(root, Routes.method(method));
        while (node != null && node.depth > offset) {
            node = node.parent;
        }
        while (node != null && node.depth < offset) {
            node = childForPath(node, path, PathSegments.skip(path, node.depth));
        }
        for (int i = 0; i < template.segments.size() && node != null; i++) {
            node = child(node, template.segments.get(i));
        }
        return node;
    }

    private @Nullable RouteTemplate parsed(String written) {
        RouteTemplate template = templates.get(written);
        if (template == null && budget.reserve(NODE_BYTES + 2 * HeapBudget.bytesOf(written))) {
            template = new RouteTemplate(written);
            template.segments.forEach(declared);
            templates.put(written, template);
        }
        return template;
    }

    /** How many segments of the path come before the template, as those of a servlet context do; -1 if it does not fit. */
    private static int offsetOf(RouteTemplate template, String path, boolean last) {
        List<String> segments = template.segments;
        int spare = PathSegments.count(path) - segments.size();
        if (last && spare >= 0 && !template.endsInRest() && fits(segments, path, spare)) {
            return spare;
        }
        // A pattern may let the last variable take several segments, or none.
        boolean open = !segments.isEmpty() && (!last || RouteTemplate.isVariable(segments.get(segments.size() - 1)));
        for (int offset = 0; open && offset <= Math.min(spare + 1, Routes.MAX_SEGMENTS); offset++) {
            if (fits(segments, path, offset)) {
                return offset;
            }
        }
        return -1;
    }

    private static boolean fits(List<String> segments, String path, int offset) {
        int start = PathSegments.skip(path, offset);
        for (int i = 0; i < segments.size(); i++, start = PathSegments.next(path, start)) {
            if (!RouteTemplate.isVariable(segments.get(i)) && !PathSegments.is(path, start, segments.get(i))) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Node childForPath(Node node, String path, int start) {
        for (Node child = node.firstChild.get(); child != null; child = child.sibling) {
            if (!child.variable && PathSegments.is(path, start, child.segment)) {
                return child;
            }
        }
        return child(node, Routes.segment(path.substring(start, PathSegments.textEnd(path, start))));
    }

    private static @Nullable Node find(Node node, String segment) {
        Node child = node.firstChild.get();
        while (child != null && !child.segment.equals(segment)) {
            child = child.sibling;
        }
        return child;
    }

    /** Null if there is no room for it. Each node pays for the name that it may get. */
    private @Nullable Node child(Node node, String segment) {
        while (true) {
            Node first = node.firstChild.get();
            Node known = find(node, segment);
            if (known != null || !budget.reserve(NODE_BYTES + 2 * HeapBudget.bytesOf(segment))) {
                return known;
            }
            node.firstChild.compareAndSet(first, new Node(node, first, segment));
        }
    }
}
