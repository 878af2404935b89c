package dev.sonde.fleet.store;

import dev.sonde.common.Setting;
import java.io.File;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The room on the data folder's disk, and how much of it the collector leaves to the rest of the machine. */
public record DiskSpace(long totalBytes, long freeBytes) {
    /** One part in twenty, which is also what ext4 keeps back by default. */
    private static final int RESERVED_PART = 20;

    /** The reserve is capped, or a large disk with ample room would refuse uploads. */
    private static final long MOST_RESERVED_BYTES = 10_000_000_000L;

    /** Two full logs, which must still be turned into segments. A tiny disk reserves a tenth. */
    private static final long LEAST_RESERVED_BYTES = 64 << 20;

    /** The warning comes while twice the reserve can still be stored. */
    private static final int WARNING_FACTOR = 3;

    static DiskSpace of(Path folder) {
        File file = folder.toFile();
        return new DiskSpace(file.getTotalSpace(), file.getUsableSpace());
    }

    /** Uploads are refused once no more than this is free. */
    public long reserveBytes() {
        return Math.max(
                Math.min(totalBytes / RESERVED_PART, MOST_RESERVED_BYTES),
                Math.min(LEAST_RESERVED_BYTES, totalBytes / 10));
    }

    public boolean isFull() {
        return freeBytes <= reserveBytes();
    }

    public boolean isLow() {
        return freeBytes <= WARNING_FACTOR * reserveBytes();
    }

    /** Merging frees space in the end, so it may borrow half of the reserve. */
    boolean hasRoomToMerge(long bytes) {
        return freeBytes - bytes > reserveBytes() / 2;
    }

    public Optional<String> warning() {
        return isLow()
                ? Optional.of(
                        "The collector's disk has " + size(freeBytes) + " of " + size(totalBytes) + " free. Uploads "
                                + (isFull() ? "are refused below " : "will be refused below ") + size(reserveBytes())
                                + ". Make room, or start it with a shorter " + Setting.RETENTION
                                + "; it deletes nothing unasked.")
                : Optional.empty();
    }

    private static String size(long bytes) {
        return bytes < 1_000_000_000
                ? String.format(Locale.ROOT, "%.1f MB", bytes / 1e6)
                : String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
    }
}
