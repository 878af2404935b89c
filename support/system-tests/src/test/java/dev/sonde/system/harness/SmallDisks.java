package dev.sonde.system.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a command with small file systems that only it can see, and which are gone when it ends. */
public final class SmallDisks {
    private static final String UNSHARE = System.getProperty("user.name").equals("root") ? "-m" : "-rm";

    private final List<String> steps = new ArrayList<>();

    public SmallDisks mount(Path folder, int megabytes) {
        steps.add("mount -t tmpfs -o size=" + megabytes + "m tmpfs " + quoted(folder));
        return this;
    }

    public SmallDisks fill(Path folder) {
        steps.add("! cat /dev/zero >" + quoted(folder.resolve("filler")) + " 2>/dev/null");
        return this;
    }

    /** Sets the soft and the hard limit. */
    public SmallDisks limitDescriptors(int count) {
        steps.add("ulimit -n " + count);
        return this;
    }

    private static String quoted(Path path) {
        return "'" + path.toString().replace("'", "'\\''") + "'";
    }

    /** The command keeps the process id. */
    public List<String> around(List<String> command) throws IOException, InterruptedException {
        try (Child trial = Child.start(List.of("sh", "-c", "unshare " + UNSHARE + " mount -t tmpfs tmpfs ."))) {
            Outcome outcome = trial.finish();
            if (outcome.exitCode() != 0) {
                Prerequisites.missing("This user cannot mount a tmpfs in a namespace: " + outcome.stderr());
            }
        }
        List<String> whole = new ArrayList<>(
                List.of("unshare", UNSHARE, "sh", "-c", String.join(" && ", steps) + " && exec \"$@\"", "sh"));
        whole.addAll(command);
        return whole;
    }
}
