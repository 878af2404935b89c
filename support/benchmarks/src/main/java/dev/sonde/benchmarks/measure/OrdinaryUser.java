package dev.sonde.benchmarks.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The user who runs this JVM, or nobody in place of root. */
public final class OrdinaryUser {
    private static final int NOBODY = 65_534;
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private OrdinaryUser() {}

    public static void give(Path file) throws IOException {
        if (ROOT) {
            Files.setAttribute(file, "unix:uid", NOBODY);
        }
    }

    /** The beginning of a command that runs as that user, in a folder that it can enter. */
    public static List<String> in(Path folder) {
        List<String> command = new ArrayList<>(List.of("env", "-C", folder.toString()));
        if (ROOT) {
            command.addAll(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        return command;
    }
}
