package dev.sonde.agent.sample;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds room for the samplers' files. In a container, the temporary folder may be read-only. */
public final class Scratch {
    private Scratch() {}

    /** A new private folder in the first of these that is writable, or else in a usual place. */
    public static Path create(List<Path> preferred) throws IOException {
        List<Path> places = new ArrayList<>(preferred);
        places.addAll(List.of(temporary(), Path.of("/dev/shm")));
        for (Path place : places) {
            if (isWritable(place)) {
                return Files.createTempDirectory(place, ".sonde");
            }
        }
        throw new IOException("none of " + places + " is writable; mount a folder, and name it with the option dir");
    }

    /** With the files in it. */
    public static void remove(Path dir) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(dir)) {
            for (Path file : files) {
                Files.deleteIfExists(file);
            }
        }
        Files.delete(dir);
    }

    static Path temporary() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    static boolean isWritable(Path folder) {
        return Files.isDirectory(folder) && Files.isWritable(folder);
    }
}
