package dev.sonde.benchmarks.programs;

import dev.sonde.examples.MavenJars;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles a folder of a sources jar, as often as it is asked to, and keeps no class. */
public final class Compilation implements AutoCloseable {
    public static final MavenJars.Artifact SOURCES =
            new MavenJars.Artifact("org.apache.commons", "commons-lang3", "3.17.0", "sources");

    public static final MavenJars.Artifact CLASSES =
            new MavenJars.Artifact(SOURCES.group(), SOURCES.name(), SOURCES.version());

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.ISO_8859_1);
    private final FileSystem jar;
    private final Path[] sources;

    public Compilation(Path sourcesJar, String folder) throws IOException {
        jar = FileSystems.newFileSystem(sourcesJar);
        try (Stream<Path> all = Files.walk(jar.getPath(folder))) {
            sources = all.filter(file -> file.toString().endsWith(".java")).toArray(Path[]::new);
        }
    }

    public void run() throws IOException {
        if (!javac.getTask(
                        null,
                        new Discarding(files),
                        unused -> {},
                        List.of("-proc:none"),
                        null,
                        files.getJavaFileObjects(sources))
                .call()) {
            throw new IOException("The sources do not compile.");
        }
    }

    @Override
    public void close() throws IOException {
        try (jar) {
            files.close();
        }
    }

    private static final class Discarding extends ForwardingJavaFileManager<JavaFileManager> {
        Discarding(JavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                JavaFileManager.Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("none:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return OutputStream.nullOutputStream();
                }
            };
        }
    }
}
