package dev.sonde.fleet.server;

import dev.sonde.fleet.detail.DetailLevels;
import dev.sonde.fleet.store.DiskSpace;
import dev.sonde.fleet.store.Store;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Prints a warning, once for each, when stored data turns out to be unreadable or the disk fills up. */
final class FolderHealth {
    private enum Room {
        AMPLE,
        LOW,
        FULL
    }

    private final Store store;
    private final DetailLevels levels;
    private final Consumer<String> warnings;
    private Set<String> told = Set.of();
    private Room toldRoom = Room.AMPLE;

    FolderHealth(Store store, DetailLevels levels, Consumer<String> warnings) {
        this.store = store;
        this.levels = levels;
        this.warnings = warnings;
    }

    synchronized void check() throws IOException {
        DiskSpace disk = store.disk();
        Room room = disk.isFull() ? Room.FULL : disk.isLow() ? Room.LOW : Room.AMPLE;
        if (room != toldRoom) {
            disk.warning().ifPresent(warnings);
        }
        toldRoom = room;
        Set<String> faults = new LinkedHashSet<>();
        store.contents().setAside().forEach(one -> faults.add(one.sentence()));
        levels.damage().ifPresent(faults::add);
        faults.stream().filter(fault -> !told.contains(fault)).forEach(warnings);
        told = faults;
    }
}
