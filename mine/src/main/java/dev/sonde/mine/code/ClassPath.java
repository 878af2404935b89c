package dev.sonde.mine.code;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** The class files in the folders and jars that the user named. No class is loaded from them. */
final class ClassPath implements AutoCloseable {
    private static final List<String> ROOTS = List.of("", "BOOT-INF/classes/", "WEB-INF/classes/");
    private static final Pattern CLASS_NAME = Pattern.compile("[^./\\\\:]+(\\.[^./\\\\:]+)*");
    private static final int MAX_CLASS_BYTES = 32 << 20;

    private final URLClassLoader files;

    /** Each text is written as for {@code java -cp}. */
    ClassPath(List<String> texts) {
        List<URL> places = new ArrayList<>();
        for (String text : texts) {
            for (String entry : text.split(File.pathSeparator, -1)) {
                try {
                    for (Path place : expanded(entry.strip())) {
                        places.add(place.toRealPath().toUri().toURL());
                    }
                } catch (IOException | InvalidPathException e) {
                    throw new InputException(
                            Setting.CLASSPATH + " names " + entry + ", which cannot be read. Check the path.", e);
                }
            }
        }
        files = new URLClassLoader(places.toArray(URL[]::new), null);
    }

    private static List<Path> expanded(String entry) throws IOException {
        if (!entry.endsWith("*")) {
            return entry.isEmpty() ? List.of() : List.of(Path.of(entry));
        }
        try (Stream<Path> all = Files.list(Path.of(entry.substring(0, entry.length() - 1)))) {
            return all.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                    .sorted()
                    .toList();
        }
    }

    /** With {@code orJdk}, the JDK that runs Sonde stands in for the one that was profiled. */
    Optional<byte[]> find(String className, boolean orJdk) {
        if (!CLASS_NAME.matcher(className).matches()) {
            return Optional.empty();
        }
        String name = className.replace('.', '/') + ".class";
        return Stream.concat(
                        ROOTS.stream().map(root -> files.findResource(root + name)),
                        Stream.ofNullable(orJdk ? ClassLoader.getSystemResource(name) : null)
                                .filter(url -> url.getProtocol().equals("jrt")))
                .filter(Objects::nonNull)
                .findFirst()
                .map(ClassPath::read);
    }

    private static byte[] read(URL url) {
        try (InputStream in = url.openStream()) {
            return in.readNBytes(MAX_CLASS_BYTES);
        } catch (IOException e) {
            throw new InputException(
                    url + " cannot be read (" + e.getMessage() + "). Check " + Setting.CLASSPATH + ".", e);
        }
    }

    @Override
    public void close() {
        // They were only read.
        IOUtils.closeQuietly(files);
    }
}
