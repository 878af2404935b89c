package dev.sonde.record.target;

import dev.sonde.common.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How the agent is loaded.
 *
 * @param options further agent options, each {@code name=value}
 */
public record AgentSetup(Path jar, List<String> options) {
    public AgentSetup {
        options = List.copyOf(options);
    }

    public static AgentSetup of(Path jar) {
        return new AgentSetup(jar, List.of());
    }

    String arguments(Path folder) {
        return "dir=" + folder + options.stream().map(option -> "," + option).collect(Collectors.joining());
    }

    /** What to append to JAVA_TOOL_OPTIONS so that each JVM listens in the folder. */
    String toolOptions(Path folder) {
        if (jar.toString().contains("=")) {
            throw new InputException("The JVM cannot load an agent from a path with '=' in it, such as " + jar
                    + ". Move Sonde to another folder.");
        }
        List<String> flags = List.of(
                "-javaagent:" + jar.toAbsolutePath() + "=" + arguments(folder),
                // Without these two, samples in compiled code are charged to the wrong inlined method.
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+DebugNonSafepoints",
                // The sampler is a native library, of which JDK 24 and later would warn.
                "--enable-native-access=ALL-UNNAMED");
        return flags.stream().map(AgentSetup::quote).collect(Collectors.joining(" "));
    }

    /** HotSpot joins adjacent quoted pieces, and knows no backslash. */
    private static String quote(String flag) {
        boolean plain = flag.chars().noneMatch(c -> Character.isWhitespace(c) || c == '"' || c == '\'');
        return plain ? flag : '"' + flag.replace("\"", "\"'\"'\"") + '"';
    }
}
