package dev.sonde.app.method;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import dev.sonde.common.io.Texts;
import dev.sonde.examples.Loopback;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import dev.sonde.wire.Protocol;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A method to search, with its seeds and the address at which it will be served. */
public record MethodSubject(String method, String classpath, List<Path> seeds, URI origin) {
    private static final int MAX_SEEDS = 10_000;
    private static final long MAX_SEED_BYTES = 1 << 20;

    /** Only the last part of the class's name is sure, since a nested class may be written with dots. */
    private static final Pattern CLASS_AND_METHOD = Pattern.compile("(?:.*\\.)?([\\w$]+)\\.([\\w$]+)");

    public static MethodSubject of(String method, String classpath, Path folder) {
        List<Path> seeds;
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            seeds = files.filter(file -> Files.isRegularFile(file) && !("/" + folder.relativize(file)).contains("/."))
                    .limit(MAX_SEEDS + 1)
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new InputException("The seeds in " + folder + " cannot be read (" + e + "). Check the path.", e);
        }
        if (seeds.isEmpty() || seeds.size() > MAX_SEEDS) {
            throw new InputException(
                    folder + " must hold from 1 to 10,000 files, each an ordinary argument of the method.");
        }
        try {
            return new MethodSubject(method, classpath, seeds, Loopback.origin(Loopback.freePort()));
        } catch (IOException e) {
            throw new TargetException("No port is free on this machine (" + e.getMessage() + ").", e);
        }
    }

    /** The command that serves the method. It needs a class file, which this puts into the folder. */
    public List<String> command(Path folder) {
        Path file = folder.resolve(Protocol.METHOD_SERVER + ".class");
        try (InputStream in = Objects.requireNonNull(MethodServer.class.getResourceAsStream("MethodServer.class"))) {
            Files.createDirectories(file.getParent());
            Files.write(file, in.readAllBytes());
        } catch (IOException e) {
            throw new InputException("Cannot write " + file + " (" + e + "). Give --out a folder of yours.", e);
        }
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        String path = folder + File.pathSeparator + classpath;
        List<String> command = new ArrayList<>(List.of(java.toString()));
        command.addAll(flagsAgainstInlining());
        command.addAll(List.of("-cp", path, MethodServer.class.getName(), Integer.toString(origin.getPort()), method));
        return command;
    }

    /**
     * After some thousand calls, C2 would compile the method into the server that calls it. Its debug information then
     * gives the method's optimised loops to the reflective call, and no sample names the method.
     */
    private List<String> flagsAgainstInlining() {
        Matcher name = CLASS_AND_METHOD.matcher(method);
        return name.matches()
                ? List.of(
                        "-XX:CompileCommand=quiet",
                        "-XX:CompileCommand=dontinline,*" + name.group(1) + "::" + name.group(2))
                : List.of();
    }

    /** Once the command has started. */
    public MethodCall call() {
        return MethodCall.of(origin, method);
    }

    /** Why the search gave up. When that happens at its start, the usual cause is that the method throws. */
    public RuntimeException explain(TargetException failure) {
        String thrown = MethodCall.describe(origin, method).getProperty("thrown");
        return thrown == null
                ? failure
                : new InputException(
                        method + " fails on most seeds, as with " + thrown
                                + ". Check the seeds and that --classpath is complete, or pass --allow-errors.",
                        failure);
    }

    public List<Request> requests(MethodCall call) {
        String url = origin + "/" + Url.encode(call.name());
        List<Header> headers = List.of(new Header("Content-Type", "text/plain"));
        return seeds.stream()
                .map(seed -> new Request("POST", url, headers, Body.of(text(seed, call))))
                .distinct()
                .toList();
    }

    private static String text(Path seed, MethodCall call) {
        try {
            if (Files.size(seed) > MAX_SEED_BYTES) {
                throw new InputException(
                        seed + " is over 1 MiB. Seeds are short, ordinary arguments, which the search then grows.");
            }
            return call.takesBytes() ? Files.readString(seed, ISO_8859_1) : Texts.read(seed, MAX_SEED_BYTES);
        } catch (IOException e) {
            throw new InputException(seed + " cannot be read (" + e + "). Check the file.", e);
        }
    }
}
