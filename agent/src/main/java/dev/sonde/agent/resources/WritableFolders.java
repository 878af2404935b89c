package dev.sonde.agent.resources;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The folders in which the agent may keep files, best first. The temporary folder may be read-only, or full. */
public record WritableFolders(List<Path> folders) {
    public static final Path SHARED_MEMORY = Path.of("/dev/shm");

    /** For what must do without files. */
    public static final WritableFolders NONE = new WritableFolders(List.of());

    /** The given folders, and then the usual ones. */
    public static WritableFolders after(List<Path> preferred) {
        List<Path> folders = new ArrayList<>(preferred);
        for (Path usual : List.of(temporary(), SHARED_MEMORY, Path.of("/tmp"), Path.of("/var/tmp"))) {
            if (!folders.contains(usual)) {
                folders.add(usual);
            }
        }
        return new WritableFolders(List.copyOf(folders));
    }

    public static Path temporary() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    public static boolean hasRoom(Path folder, long bytes) {
        return Files.isDirectory(folder) && Files.isWritable(folder) && FreeSpace.spare(folder) >= bytes;
    }

    /** Those in which the agent may write so much now. Throws if there is none. */
    public List<Path> withRoom(long bytes) throws IOException {
        List<Path> roomy = new ArrayList<>();
        for (Path folder : folders) {
            if (hasRoom(folder, bytes)) {
                roomy.add(folder);
            }
        }
        if (roomy.isEmpty()) {
            throw new IOException("no folder is writable with " + (bytes >> 20) + " MB to spare, of " + folders
                    + "; free some space, or name another folder with the agent's option dir");
        }
        return roomy;
    }
}
