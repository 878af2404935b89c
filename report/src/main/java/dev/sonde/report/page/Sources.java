package dev.sonde.report.page;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Texts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The source files in the folders and jars that the user named. A profile's names only choose among files that were
 * listed here, so they can reach no other.
 */
public final class Sources implements AutoCloseable {
    private static final List<String> EXTENSIONS = List.of(".java", ".kt", ".scala", ".groovy");
    private static final int MAX_LISTED = 1_000_000;
    private static final long MAX_FILE_BYTES = 2 << 20;
    private static final long MAX_TOTAL_BYTES = 16 << 20;

    record File(String path, String text) {}

    record Found(List<File> files, Map<String, Integer> indexByClass, List<String> warnings) {
        /** Puts them where {@code parts/source.js} looks for them. */
        void addTo(ObjectNode document) {
            document.putPOJO("sources", files).putPOJO("sourceOfClass", new TreeMap<>(indexByClass));
        }
    }

    private final Map<String, List<Path>> byName = new HashMap<>();
    private final List<FileSystem> jars = new ArrayList<>();
    private final boolean given;

    public Sources(List<Path> places) {
        given = !places.isEmpty();
        for (Path place : places) {
            try {
                list(Files.isDirectory(place) ? place.toRealPath() : open(place));
            } catch (IOException | UncheckedIOException | ProviderNotFoundException e) {
                close();
                throw new InputException(
                        "--sources " + place + " is no folder or jar that can be read (" + e + "). Check the path.", e);
            }
        }
    }

    /** Whether the user named any. */
    boolean given() {
        return given;
    }

    private Path open(Path jar) throws IOException {
        FileSystem files = FileSystems.newFileSystem(jar.toRealPath());
        jars.add(files);
        return files.getPath("/");
    }

    private void list(Path root) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            List<Path> files = all.limit(MAX_LISTED + 1).sorted().toList();
            if (files.size() > MAX_LISTED) {
                throw new IOException("it has more than a million files");
            }
            for (Path file : files) {
                String name = String.valueOf(file.getFileName());
                if (EXTENSIONS.stream().anyMatch(name::endsWith)
                        && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                    byName.computeIfAbsent(name, absent -> new ArrayList<>()).add(file);
                }
            }
        }
    }

    /** Reads the files of the classes, in their order and as far as a page has room. */
    Found find(List<String> classes, Map<String, String> fileNames) {
        List<File> files = new ArrayList<>();
        Map<Path, Integer> indexByFile = new HashMap<>();
        Map<String, Integer> indexByClass = new HashMap<>();
        long room = MAX_TOTAL_BYTES;
        int leftOut = 0;
        for (String className : classes) {
            Path file = locate(className, fileNames.getOrDefault(className, "")).orElse(null);
            try {
                if (file != null && !indexByFile.containsKey(file)) {
                    if (Files.size(file) > Math.min(room, MAX_FILE_BYTES)) {
                        leftOut++;
                        continue;
                    }
                    byte[] bytes = Files.readAllBytes(file);
                    room -= bytes.length;
                    indexByFile.put(file, files.size());
                    files.add(new File(String.valueOf(file.getFileName()), Texts.of(bytes)));
                }
            } catch (IOException e) {
                throw new InputException("Cannot read the source file " + file + " (" + e + ").", e);
            }
            if (file != null) {
                indexByClass.put(className, indexByFile.get(file));
            }
        }
        List<String> warnings = new ArrayList<>();
        if (leftOut > 0) {
            warnings.add(
                    "The source of " + leftOut + " classes is left out: a page holds 2 MB a file and 16 MB in all.");
        } else if (given && files.isEmpty()) {
            warnings.add("--sources holds the source of no class in this profile.");
        }
        return new Found(files, indexByClass, warnings);
    }

    /** The file in the folder of the class's package; or else, as Kotlin allows, one that declares that package. */
    private Optional<Path> locate(String className, String fileName) {
        int dot = className.lastIndexOf('.');
        String packageName = className.substring(0, Math.max(0, dot));
        String outer = className.substring(dot + 1).split("\\$", -1)[0];
        List<Path> named = (fileName.isEmpty() ? EXTENSIONS.stream().map(outer::concat) : Stream.of(fileName))
                .flatMap(name -> byName.getOrDefault(name, List.of()).stream())
                .toList();
        String folder = packageName.isEmpty() ? "" : "/" + packageName.replace('.', '/');
        return named.stream()
                .filter(file -> String.valueOf(file.getParent()).endsWith(folder))
                .findFirst()
                .or(() -> named.stream()
                        .filter(file -> declares(file, packageName))
                        .findFirst());
    }

    private static boolean declares(Path file, String packageName) {
        try (InputStream in = Files.newInputStream(file)) {
            return new BufferedReader(Texts.reader(in))
                    .lines()
                    .limit(200)
                    .anyMatch(line -> line.strip().replace(";", "").equals("package " + packageName));
        } catch (IOException | UncheckedIOException unreadable) {
            return false;
        }
    }

    @Override
    public void close() {
        for (FileSystem jar : jars) {
            try {
                jar.close();
            } catch (IOException e) {
                // It was only read.
            }
        }
    }
}
