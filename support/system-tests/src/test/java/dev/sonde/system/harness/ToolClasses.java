package dev.sonde.system.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The class-data archive that the launcher would give the tool. It takes a third off each short command. */
final class ToolClasses {
    static final Path ARCHIVE = dump();

    private ToolClasses() {}

    private static Path dump() {
        Path archive = Build.TARGET.resolve("tool.jsa");
        try (Child child = Child.start(List.of(
                "bash",
                "-euc",
                "java=$1; source \"$2\"; dump_classes \"$3\" \"$4\"",
                "bash",
                Jdks.java().toString(),
                Build.ROOT.resolve("scripts/launch.sh").toString(),
                Build.TOOL_JAR.toString(),
                archive.toString()))) {
            child.finish().expectExit(0);
            return archive;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
