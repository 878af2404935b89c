package dev.sonde.report.page;

import java.nio.file.Path;
import java.util.List;

/** Names a page's files so that its tabs can be told apart. */
public final class Titles {
    private Titles() {}

    /** The file's name, after as few of its folders as tell it from all the others. A search goes by its folder. */
    public static String of(Path file, List<Path> all) {
        Path own = named(file);
        List<Path> others = all.stream()
                .map(Titles::named)
                .filter(other -> !other.equals(own))
                .toList();
        for (int from = own.getNameCount() - 1; from >= 0; from--) {
            Path end = own.subpath(from, own.getNameCount());
            if (others.stream().noneMatch(other -> other.endsWith(end))) {
                return end.toString();
            }
        }
        return own.toString();
    }

    private static Path named(Path file) {
        Path whole = file.toAbsolutePath().normalize();
        return whole.endsWith("result.json") && whole.getNameCount() > 1
                ? whole.resolve("..").normalize()
                : whole;
    }
}
