package dev.sonde.system.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Go's own pprof, from the go command that {@code SONDE_GO} names. */
public final class GoPprof {
    private final String program;

    /** Newer versions of Go build the tool from their own sources on first use, which needs no network. */
    public GoPprof() throws IOException, InterruptedException {
        String named = System.getenv("SONDE_GO");
        Path go = named == null
                ? Prerequisites.missing("SONDE_GO names no go command; ./check --all sets it.")
                : Path.of(named);
        program = output(List.of(
                        "env",
                        "GOPROXY=off",
                        "GOTOOLCHAIN=local",
                        "CGO_ENABLED=0",
                        go.toString(),
                        "tool",
                        "-n",
                        "pprof"))
                .strip();
    }

    public String run(Path profile, String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(program));
        command.addAll(List.of(options));
        command.add(profile.toString());
        return output(command);
    }

    private static String output(List<String> command) throws IOException, InterruptedException {
        try (Child child = Child.start(command)) {
            return child.finish().expectExit(0).stdout();
        }
    }
}
