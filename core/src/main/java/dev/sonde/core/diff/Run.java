package dev.sonde.core.diff;

import dev.sonde.core.profile.ProfileInfo;
import java.util.List;

/** One execution of the program, which is the unit of replication. It does not change once it has been read. */
public final class Run {
    private final String name;
    private final ProfileInfo info;
    private final Tally whole;
    private final List<Tally> blocks;

    Run(String name, ProfileInfo info, Tally whole, List<Tally> blocks) {
        this.name = name;
        this.info = info;
        this.whole = whole;
        this.blocks = blocks;
    }

    public String name() {
        return name;
    }

    public ProfileInfo info() {
        return info;
    }

    /** The same run in less memory, for a comparison that has other runs to learn the noise from. */
    public Run withoutBlocks() {
        return new Run(name, info, whole, List.of());
    }

    Tally whole() {
        return whole;
    }

    /** Consecutive stretches of time; none if a sample had no time. */
    List<Tally> blocks() {
        return blocks;
    }
}
