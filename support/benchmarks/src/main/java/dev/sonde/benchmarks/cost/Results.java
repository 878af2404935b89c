package dev.sonde.benchmarks.cost;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sonde.common.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The rounds of one part, each in a file of its own. */
final class Results {
    private static final ObjectMapper JSON = new ObjectMapper();

    /**
     * JVMs that ran beside each other, one for each mode.
     *
     * @param conditions what must be the same for rounds to be pooled
     */
    record Block(String conditions, List<Cost> costs) {
        Optional<Cost> of(String mode) {
            return costs.stream()
                    .filter(cost -> cost.mode().name().equals(mode))
                    .findFirst();
        }
    }

    private final Path folder;
    private final List<Block> blocks = new ArrayList<>();

    Results(Path root, Part part) throws IOException {
        folder = root.resolve(part.word());
        if (Files.isDirectory(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.filter(one -> one.toString().endsWith(".json"))
                        .sorted()
                        .toList()) {
                    blocks.add(JSON.readValue(file.toFile(), Block.class));
                }
            }
        }
    }

    List<Block> blocks() {
        return blocks;
    }

    List<Block> with(String mode) {
        return blocks.stream().filter(block -> block.of(mode).isPresent()).toList();
    }

    List<Cost> costs(String mode) {
        return blocks.stream().flatMap(block -> block.of(mode).stream()).toList();
    }

    List<Mode> modes() {
        return blocks.stream()
                .flatMap(block -> block.costs.stream())
                .map(Cost::mode)
                .distinct()
                .sorted(Comparator.comparing(Mode::kind)
                        .thenComparing(mode -> !mode.words().isEmpty())
                        .thenComparing(Mode::name))
                .toList();
    }

    /** Refuses to add rounds that differ from those kept in more than chance. */
    void requireAlike(String conditions, List<Mode> wanted) {
        for (Block block : blocks) {
            if (!block.conditions.equals(conditions)) {
                throw new InputException(folder + " holds rounds with " + block.conditions + ", and these would have "
                        + conditions + ". Choose another folder.");
            }
        }
        for (Mode kept : modes()) {
            if (wanted.stream().anyMatch(mode -> mode.name().equals(kept.name()) && !mode.equals(kept))) {
                throw new InputException(folder + " holds another mode named " + kept.name() + ". Choose a new name.");
            }
        }
    }

    /** A new folder for the logs and recordings of one run. */
    Path newRunFolder() throws IOException {
        return Files.createTempDirectory(Files.createDirectories(folder), "run");
    }

    void add(Block block) throws IOException {
        Path partial = Files.createTempFile(folder, "round", ".part");
        JSON.writerWithDefaultPrettyPrinter().writeValue(partial.toFile(), block);
        String name = "round-" + System.currentTimeMillis() + "-" + blocks.size() + ".json";
        Files.move(partial, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        blocks.add(block);
    }
}
