package dev.sonde.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles a subject program, once for each test run, into a folder that holds nothing else. */
public final class SubjectClasses {
    private static final List<Path> SOURCES =
            List.of(Build.MODULE.resolve("src/test/java"), Build.MODULE.resolve("src/test/subjects"));
    private static final Map<String, Path> COMPILED = new HashMap<>();

    private SubjectClasses() {}

    public static synchronized Path compile(String mainClass, List<Path> jars) throws IOException {
        if (COMPILED.containsKey(mainClass)) {
            return COMPILED.get(mainClass);
        }
        Path classes = Files.createTempDirectory(Files.createDirectories(Build.TARGET.resolve("subjects")), mainClass);
        List<String> arguments = new ArrayList<>(List.of("--release", "17", "-g", "-proc:none"));
        arguments.addAll(List.of("-d", classes.toString(), "-sourcepath", join(SOURCES)));
        arguments.addAll(List.of("-cp", jars.isEmpty() ? classes.toString() : join(jars)));
        SOURCES.stream()
                .map(root -> root.resolve(mainClass.replace('.', '/') + ".java"))
                .filter(Files::exists)
                .forEach(source -> arguments.add(source.toString()));
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        int exitCode = ToolProvider.getSystemJavaCompiler().run(null, log, log, arguments.toArray(String[]::new));
        assertThat(exitCode).as(log.toString(UTF_8)).isZero();
        COMPILED.put(mainClass, classes);
        return classes;
    }

    /** The jars that the build copied into {@code target/servers/FOLDER}. */
    public static List<Path> serverJars(String folder) throws IOException {
        try (Stream<Path> jars = Files.list(Build.TARGET.resolve("servers").resolve(folder))) {
            return jars.sorted().toList();
        }
    }

    public static String join(List<Path> entries) {
        return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }
}
