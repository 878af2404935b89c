package dev.sonde.agent.control;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The agent's options, written {@code key=value,key=value}.
 *
 * @param dir the folder of the control socket
 * @param once whether to stop listening when the first tool has gone
 * @param await whether the host's main method waits for a tool's plan, so that all of it is measured
 */
record Options(Path dir, boolean once, boolean await) {
    static Options parse(String text) {
        Map<String, String> given = new HashMap<>();
        for (String option : text.split(",", -1)) {
            if (!option.isBlank()) {
                String[] pair = option.split("=", 2);
                given.put(pair[0].strip(), pair.length == 2 ? pair[1].strip() : "");
            }
        }
        String dir = given.remove("dir");
        if (dir != null && dir.isEmpty()) {
            throw new IllegalArgumentException("the option dir needs a folder, as in dir=/run/sonde");
        }
        boolean once = flag(given, "once");
        boolean await = flag(given, "await");
        if (!given.isEmpty()) {
            throw new IllegalArgumentException("unknown option " + given.keySet() + "; see docs/agent.md");
        }
        // Not java.io.tmpdir, which the tool cannot know.
        return new Options(Path.of(dir == null ? "/tmp/sonde-" + System.getProperty("user.name") : dir), once, await);
    }

    private static boolean flag(Map<String, String> given, String name) {
        String value = Objects.requireNonNullElse(given.remove(name), "false");
        if (!value.matches("(?i)true|false|")) {
            throw new IllegalArgumentException("the option " + name + " is true or false, not " + value);
        }
        return !value.equalsIgnoreCase("false");
    }
}
