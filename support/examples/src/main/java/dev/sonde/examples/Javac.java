package dev.sonde.examples;

import dev.sonde.common.TargetException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** Compiles a generated program beside its source. */
public final class Javac {
    private Javac() {}

    public static void compile(Path source) {
        ToolProvider javac = ToolProvider.findFirst("javac")
                .orElseThrow(() -> new TargetException("This Java has no compiler. Set JAVA_HOME to a JDK."));
        StringWriter messages = new StringWriter();
        if (javac.run(
                        new PrintWriter(messages),
                        new PrintWriter(messages),
                        "-proc:none",
                        source.toAbsolutePath().toString())
                != 0) {
            throw new TargetException(source + " does not compile: " + messages);
        }
    }
}
