package dev.sonde.cli;

import dev.sonde.common.InputException;
import dev.sonde.common.ShellWords;
import dev.sonde.common.io.Texts;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Reads a YAML file against a command's options. Values stay the text that was typed, so that 010 is not 8. */
record ConfigFile(Path file, CommandSpec command) {
    /** What SnakeYAML reads at most. */
    private static final int MAX_BYTES = 3 << 20;

    private static final String COMMAND = "command";

    /** The values of each option. Those that only another command with --config has are left out. */
    Map<ArgSpec, List<String>> read() {
        Map<String, ArgSpec> own = keys(command);
        Map<String, ArgSpec> all = new HashMap<>();
        command.root().subcommands().values().stream()
                .filter(other -> other.getCommandSpec().findOption(Config.FLAG) != null)
                .forEach(other -> all.putAll(keys(other.getCommandSpec())));
        Map<ArgSpec, List<String>> values = new LinkedHashMap<>();
        Map<String, Node> seen = new HashMap<>();
        for (NodeTuple entry : entries()) {
            String written = text(entry.getKeyNode());
            String key = plain(written);
            if (!all.containsKey(key)) {
                ArgSpec nearest = all.entrySet().stream()
                        .min(Comparator.comparing(known ->
                                LevenshteinDistance.getDefaultInstance().apply(key, known.getKey())))
                        .orElseThrow()
                        .getValue();
                throw fault(
                        entry.getKeyNode(),
                        "there is no option '" + written + "'. Did you mean '" + name(nearest) + "'?");
            }
            if (seen.put(key, entry.getKeyNode()) != null) {
                throw fault(
                        entry.getKeyNode(), "'" + written + "' is given twice. Keep one, or make its value a list.");
            }
            ArgSpec arg = own.get(key);
            if (arg != null && !entry.getValueNode().getTag().equals(Tag.NULL)) {
                values.put(arg, values(arg, entry.getValueNode()));
            }
        }
        return values;
    }

    private List<NodeTuple> entries() {
        try (Reader in = Texts.open(file, MAX_BYTES)) {
            Node root = new Yaml().compose(in);
            if (root != null && !(root instanceof MappingNode)) {
                throw fault(root, "expected a line for each option, such as url: http://localhost:8080.");
            }
            return root instanceof MappingNode mapping ? mapping.getValue() : List.of();
        } catch (MarkedYAMLException e) {
            // The exception's own message quotes the line, which may hold a secret.
            throw new InputException(file + ":" + (e.getProblemMark().getLine() + 1) + " is not valid YAML ("
                    + e.getProblem() + "). Indent with spaces, and quote a value with special characters.");
        } catch (YAMLException | IOException e) {
            throw new InputException("Cannot read " + file + " (" + e.getMessage() + "). Save it as UTF-8.", e);
        }
    }

    private List<String> values(ArgSpec arg, Node node) {
        String name = name(arg);
        if (name.equals(COMMAND)) {
            return words(node);
        }
        List<String> values = new ArrayList<>();
        for (Node item : node instanceof SequenceNode list ? list.getValue() : List.of(node)) {
            if (item instanceof MappingNode pairs
                    && arg.isMultiValue()
                    && arg.paramLabel().matches(".*[:=].*")) {
                String between = arg.paramLabel().contains("=") ? "=" : ": ";
                pairs.getValue()
                        .forEach(pair -> values.add(text(pair.getKeyNode()) + between + text(pair.getValueNode())));
            } else {
                values.add(value(arg, item));
            }
        }
        if (values.size() > 1 && !arg.isMultiValue()) {
            throw fault(node, "'" + name + "' takes one value, not a list.");
        }
        return values;
    }

    private String value(ArgSpec arg, Node node) {
        String text = text(node).strip();
        if (arg.typeInfo().isBoolean()) {
            if (!text.matches("(?i)true|yes|on|false|no|off")) {
                throw fault(node, "'" + name(arg) + "' is true or false.");
            }
            return String.valueOf(text.matches("(?i)true|yes|on"));
        }
        if (arg.paramLabel().equals(Config.SHELL)) {
            return "cd "
                    + ShellWords.quote(file.toAbsolutePath().resolveSibling("").toString()) + " || exit; " + text;
        }
        return arg.auxiliaryTypes()[0] == Path.class ? file.resolveSibling(text).toString() : text;
    }

    /** A word such as app.jar or ./start.sh that names a file beside this one is taken to mean that file. */
    private List<String> words(Node node) {
        if (node instanceof ScalarNode line && line.getValue().matches("(?s).*[\"'].*")) {
            throw fault(
                    node, "write a command that needs quotes as a list of words, such as [java, -jar, my app.jar].");
        }
        Stream<String> words = node instanceof SequenceNode list
                ? list.getValue().stream().map(this::text)
                : Stream.of(text(node).strip().split("\\s+", -1));
        return words.map(word -> word.matches("[^\\x00]*[./][^\\x00]*") && Files.exists(file.resolveSibling(word))
                        ? file.toAbsolutePath().resolveSibling(word).toString()
                        : word)
                .toList();
    }

    private String text(Node node) {
        if (node instanceof ScalarNode scalar && scalar.getValue().indexOf('\0') < 0) {
            return scalar.getValue();
        }
        throw fault(node, "expected a plain value. Quote it if it holds a colon or starts with a bracket.");
    }

    private static Map<String, ArgSpec> keys(CommandSpec spec) {
        Map<String, ArgSpec> keys = new HashMap<>();
        spec.args().forEach(arg -> keys.put(plain(name(arg)), arg));
        keys.keySet().removeAll(List.of("config", "help", "version"));
        return keys;
    }

    private static String name(ArgSpec arg) {
        String name = arg instanceof OptionSpec option ? option.longestName() : arg.paramLabel();
        return name.equals("--") ? COMMAND : name.replaceFirst("^--", "").toLowerCase(Locale.ROOT);
    }

    /** The same for allow-writes, allow_writes, allowWrites and --allow-writes. */
    private static String plain(String key) {
        return key.replaceAll("[-_\\s]", "").toLowerCase(Locale.ROOT);
    }

    private InputException fault(Node node, String why) {
        return new InputException(file + ":" + (node.getStartMark().getLine() + 1) + ": " + why);
    }
}
