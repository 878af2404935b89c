package dev.sonde.cli;

import dev.sonde.common.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Stack;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The mixin for --config. A command that has it also names {@link Expansion} as its preprocessor. */
final class Config {
    static final String FLAG = "--config";

    /** The label of options that hold a line for the shell. From a file, such a line runs in that file's folder. */
    static final String SHELL = "SHELL-LINE";

    @SuppressWarnings("UnusedVariable") // It is read before parsing; this puts it into the help.
    @Option(names = FLAG, paramLabel = "FILE", description = "Take options from a YAML file. Flags given here win.")
    private @Nullable Path file;

    /** Adds the file's options to the arguments, so that they are converted and checked like any other. */
    static final class Expansion implements IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> stack, CommandSpec spec, ArgSpec unused, Map<String, Object> info) {
            List<String> args = new ArrayList<>(stack);
            Collections.reverse(args);
            try {
                args = expand(args, spec);
            } catch (InputException e) {
                throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()), e);
            }
            Collections.reverse(args);
            stack.clear();
            stack.addAll(args);
            return false;
        }
    }

    private static List<String> expand(List<String> args, CommandSpec spec) {
        int end = args.contains("--") ? args.indexOf("--") : args.size();
        Set<ArgSpec> given = new HashSet<>();
        String config = "";
        for (int i = 0; i < end; i++) {
            String[] parts = args.get(i).split("=", 2);
            OptionSpec option = spec.optionsMap().get(parts[0]);
            if (option == null) {
                given.addAll(spec.positionalParameters());
                continue;
            }
            given.add(option);
            String value = parts.length == 2 ? parts[1] : option.arity().min() > 0 && i + 1 < end ? args.get(++i) : "";
            config = parts[0].equals(FLAG) ? value : config;
        }
        if (config.isEmpty()) {
            return args;
        }
        // Any way of naming the target overrides all.
        List<OptionSpec> targets = Stream.of("--pid", "--connect", "--")
                .map(spec.optionsMap()::get)
                .toList();
        if (end < args.size() || targets.stream().anyMatch(given::contains)) {
            given.addAll(targets);
        }
        List<String> expanded = new ArrayList<>(args.subList(0, end));
        List<String> command = new ArrayList<>(args.subList(end, args.size()));
        new ConfigFile(Path.of(config), spec).read().forEach((arg, values) -> {
            if (given.contains(arg)) {
                return;
            }
            if (!(arg instanceof OptionSpec option)) {
                expanded.addAll(0, values);
            } else if (option.longestName().equals("--")) {
                command.add("--");
                command.addAll(values);
            } else {
                values.forEach(value -> expanded.add(option.longestName() + "=" + value));
            }
        });
        expanded.addAll(command);
        return expanded;
    }
}
