package dev.sonde.mine.finding;

import dev.sonde.mine.match.EdgeExtension;
import dev.sonde.mine.match.GraphInstances;
import dev.sonde.mine.match.IndexedGraph;
import dev.sonde.mine.match.Instances;
import dev.sonde.mine.match.Label;
import dev.sonde.mine.match.Links;
import dev.sonde.mine.match.PatternShape;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * One way to make a pattern more specific, by an attribute or an edge, with the cost of the instances that it would
 * keep.
 */
final class Refinement {
    /** As a direction: no new edge, but one more attribute at the node. */
    static final int NARROW = -1;

    /** As the other node: a new one. As the attribute: none. */
    static final int NONE = -1;

    record Key(int node, int direction, int other, int attribute) {}

    final Key key;
    final NodeCost kept = new NodeCost();

    /** The weight of the nodes that it adds. */
    double gained;

    int rows;
    private long lastAnchor = -1;

    private Refinement(Key key) {
        this.key = key;
    }

    /** All refinements of a pattern, in a fixed order. They use only the attributes that {@code usable} accepts. */
    static Collection<Refinement> from(Instances instances, IntPredicate usable, boolean paths) {
        PatternShape shape = instances.shape();
        Links links = shape.links();
        Map<Key, Refinement> refinements = new LinkedHashMap<>();
        for (GraphInstances inGraph : instances.byGraph()) {
            IndexedGraph host = inGraph.host;
            for (int row = 0; row < inGraph.rows.length; row += shape.size()) {
                int anchor = inGraph.rows[row];
                for (int node = 0; node < shape.size(); node++) {
                    int image = inGraph.rows[row + node];
                    for (int attribute : host.attributes[image]) {
                        if (usable.test(attribute) && !shape.label(node).has(attribute)) {
                            note(refinements, new Key(node, NARROW, NONE, attribute), host, anchor, 0);
                        }
                    }
                    for (int direction = Links.OUT; direction <= Links.IN; direction++) {
                        if (paths && links.neighbours(direction, node).length > 0) {
                            continue;
                        }
                        for (int other : host.links.neighbours(direction, image)) {
                            int old = Instances.indexOf(other, inGraph.rows, row, shape.size());
                            for (int attribute : host.attributes[other]) {
                                if (old < 0 && usable.test(attribute)) {
                                    Key key = new Key(node, direction, NONE, attribute);
                                    note(refinements, key, host, anchor, host.weights[other]);
                                }
                            }
                            if (old >= 0 && !paths && direction == Links.OUT && links.edge(node, old) < 0) {
                                note(refinements, new Key(node, direction, old, NONE), host, anchor, 0);
                            }
                        }
                    }
                }
            }
        }
        return refinements.values();
    }

    private static void note(Map<Key, Refinement> refinements, Key key, IndexedGraph host, int anchor, double gained) {
        Refinement refinement = refinements.computeIfAbsent(key, Refinement::new);
        refinement.rows++;
        refinement.gained += gained;
        long place = (long) host.number << Integer.SIZE | anchor;
        if (refinement.lastAnchor != place) {
            refinement.lastAnchor = place;
            refinement.kept.add(host, anchor);
        }
    }

    boolean addsEdge() {
        return key.direction != NARROW;
    }

    boolean addsNode() {
        return addsEdge() && key.other == NONE;
    }

    EdgeExtension step(PatternShape shape) {
        return addsNode()
                ? new EdgeExtension(key.node, key.direction, shape.size(), Label.of(key.attribute))
                : new EdgeExtension(key.node, key.direction, key.other, shape.label(key.other));
    }
}
