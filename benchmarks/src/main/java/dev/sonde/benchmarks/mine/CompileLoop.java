package dev.sonde.benchmarks.mine;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles the sources jar that it is given over and over, for at most five minutes, and keeps no class. */
public final class CompileLoop {
    private CompileLoop() {}

    public static void main(String[] args) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        long end = System.nanoTime() + TimeUnit.MINUTES.toNanos(5);
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]));
                Stream<Path> all = Files.walk(jar.getPath("/"));
                StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.ISO_8859_1)) {
            List<Path> sources =
                    all.filter(file -> file.toString().endsWith(".java")).toList();
            while (System.nanoTime() - end < 0) {
                if (!javac.getTask(
                                null,
                                new Discarding(files),
                                unused -> {},
                                List.of("-proc:none"),
                                null,
                                files.getJavaFileObjects(sources.toArray(Path[]::new)))
                        .call()) {
                    throw new IOException("The sources do not compile.");
                }
            }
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
