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
 */
record Options(Path dir, boolean once) {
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
        String once = Objects.requireNonNullElse(given.remove("once"), "false");
        if (!once.matches("(?i)true|false|")) {
            throw new IllegalArgumentException("the option once is true or false, not " + once);
        }
        if (!given.isEmpty()) {
            throw new IllegalArgumentException("unknown option " + given.keySet() + "; see docs/agent.md");
        }
        // Not java.io.tmpdir, which the tool cannot know.
        return new Options(
                Path.of(dir == null ? "/tmp/sonde-" + System.getProperty("user.name") : dir),
                !once.equalsIgnoreCase("false"));
    }
}
