package dev.sonde.http.format;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Builds YAML's fractions and booleans so that they remember their spelling, for where a schema makes them text. */
final class SpelledScalars extends SafeConstructor {
    private final BiConsumer<String, Integer> overridden;

    /** {@code overridden} gets the text and line of each key that its mapping has again further down. */
    SpelledScalars(LoaderOptions options, BiConsumer<String, Integer> overridden) {
        super(options);
        this.overridden = overridden;
    }

    @Override
    protected void processDuplicateKeys(MappingNode node, boolean forceStringKeys) {
        Map<String, Node> seen = new HashMap<>();
        for (NodeTuple entry : node.getValue()) {
            if (entry.getKeyNode() instanceof ScalarNode key && !key.getTag().equals(Tag.MERGE)) {
                Node earlier = seen.put(key.getValue(), key);
                if (earlier != null) {
                    overridden.accept(key.getValue(), earlier.getStartMark().getLine() + 1);
                }
            }
        }
        super.processDuplicateKeys(node, forceStringKeys);
    }

    @Override
    protected Object constructObject(Node node) {
        if (node instanceof ScalarNode scalar) {
            String text = scalar.getValue();
            if (node.getTag().equals(Tag.FLOAT)
                    && DocumentTrees.FRACTION.matcher(text).matches()) {
                return new Fraction(text);
            }
            if (node.getTag().equals(Tag.BOOL) && text.matches("True|TRUE|False|FALSE")) {
                return new Truth(text);
            }
        }
        return super.constructObject(node);
    }

    private static final class Fraction extends DecimalNode {
        private static final long serialVersionUID = 1;
        private final String text;

        Fraction(String text) {
            super(new BigDecimal(text));
            this.text = text;
        }

        @Override
        public String asText() {
            return text;
        }
    }

    private static final class Truth extends BooleanNode {
        private static final long serialVersionUID = 1;
        private final String text;

        Truth(String text) {
            super(Boolean.parseBoolean(text));
            this.text = text;
        }

        @Override
        public String asText() {
            return text;
        }
    }
}
