package dev.sonde.agent.resources;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** The process's file descriptors. They are read from /proc, since a fleet's agent does without JMX. */
public final class Descriptors {
    private static final String LIMIT_LINE = "Max open files";

    /** Each use that the agent can do without takes at most one in so many of the free descriptors. */
    private static final int SHARE_ONE_IN = 16;

    private Descriptors() {}

    /** How many more the process may open. Without /proc that is not known, and is taken as no limit. */
    public static long free() {
        File limits = new File("/proc/self/limits");
        if (!limits.exists()) {
            return Integer.MAX_VALUE;
        }
        try (BufferedReader lines = new BufferedReader(new FileReader(limits, StandardCharsets.ISO_8859_1))) {
            String[] open = new File("/proc/self/fd").list();
            for (String line = lines.readLine(); line != null && open != null; line = lines.readLine()) {
                if (line.startsWith(LIMIT_LINE)) {
                    String soft = line.substring(LIMIT_LINE.length()).strip().split(" ", 2)[0];
                    return Math.max(0, Long.parseLong(soft) - open.length);
                }
            }
            return 0;
        } catch (IOException noneLeft) {
            return 0;
        }
    }

    /** How many may be held open for something that also works without them. */
    public static long share() {
        return free() / SHARE_ONE_IN;
    }
}
