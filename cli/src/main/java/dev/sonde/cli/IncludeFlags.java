package dev.sonde.cli;

import dev.sonde.common.InputException;
import dev.sonde.wire.Packages;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The mixin that names the code that gets probes and blame. */
final class IncludeFlags {
    @Option(
            names = "--include",
            paramLabel = "PACKAGE",
            split = ",",
            description = "Only this package or class, with all beneath it (default: everything outside the JDK).")
    private List<String> includes = new ArrayList<>();

    /** Names with dots, however they were typed: {@code com/example/}, {@code com.example.*}. */
    List<String> packages() {
        return normalised("--include", includes);
    }

    static List<String> normalised(String flag, List<String> typed) {
        return typed.stream().map(one -> normalised(flag, one)).toList();
    }

    private static String normalised(String flag, String typed) {
        String name = Packages.normalised(typed);
        if (name.isEmpty() || !name.codePoints().allMatch(c -> c == '.' || Character.isJavaIdentifierPart(c))) {
            throw new InputException(flag + " takes a package or class, such as com.example, not '" + typed + "'.");
        }
        return name;
    }
}
