package dev.sonde.agent.resources;

import java.io.File;
import java.nio.file.Path;

/** The room on the disk of a folder. Asking takes no file descriptor. */
public final class FreeSpace {
    /** The agent leaves a tenth of a disk free for the host, and of a large disk this much. */
    private static final long MAX_RESERVE_BYTES = 64 << 20;

    /** Stands for the room on a file system that states no size, such as a tmpfs with size=0. */
    private static final long UNLIMITED_BYTES = 1L << 40;

    private FreeSpace() {}

    /** What can be written until the disk is full. A folder that is gone has no room. */
    public static long free(Path folder) {
        File file = folder.toFile();
        long usable = file.getUsableSpace();
        return usable == 0 && file.getTotalSpace() == 0 && file.isDirectory() ? UNLIMITED_BYTES : usable;
    }

    /** What the agent may write there. */
    public static long spare(Path folder) {
        return free(folder) - Math.min(MAX_RESERVE_BYTES, folder.toFile().getTotalSpace() / 10);
    }
}
