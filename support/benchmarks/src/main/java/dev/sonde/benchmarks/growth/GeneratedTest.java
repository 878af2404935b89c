package dev.sonde.benchmarks.growth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.ChildProcess;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/** Compiles and runs a test that {@code search --method} wrote, in a JVM of its own. */
public final class GeneratedTest {
    private GeneratedTest() {}

    /** The class path must hold JUnit's API. Only a failed assertion is a failure; any other trouble is thrown. */
    public static boolean passes(Path test, List<Path> classPath) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(test.toAbsolutePath().getParent(), "run");
        String packageName = Pattern.compile("^package (.*);")
                .matcher(Files.readString(test))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        Path main = Files.writeString(folder.resolve("Main.java"), """
                package %s;
                public class Main {
                    public static void main(String[] args) throws Exception { new %s().takesAboutAsLongAsOrdinaryInputOfItsSize(); }
                }""".formatted(
                        packageName, test.getFileName().toString().replace(".java", "")));
        String path = folder
                + File.pathSeparator
                + classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        if (ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                errors,
                                errors,
                                "-d",
                                folder.toString(),
                                "-cp",
                                path,
                                test.toString(),
                                main.toString())
                != 0) {
            throw new IOException(test + " does not compile: " + errors.toString(UTF_8));
        }
        Path log = folder.resolve("log");
        try (ChildProcess java = ChildProcess.start(Checkout.java("-cp", path, packageName + ".Main"), log)) {
            boolean passed = java.awaitExit() == 0;
            if (!passed && !java.log().contains("the limit is")) {
                throw new IOException(test + " did not run to its assertion; see " + log);
            }
            return passed;
        }
    }
}
