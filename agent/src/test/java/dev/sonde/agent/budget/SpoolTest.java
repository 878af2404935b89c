package dev.sonde.agent.budget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.agent.resources.WritableFolders;
import dev.sonde.wire.PackedBatch;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpoolTest {
    private static final List<String> NAMES =
            IntStream.range(0, 20_000).mapToObj(i -> "shop.Class" + i * 7919).toList();

    private final HeapBudget budget = HeapBudget.of(20_000);

    private static boolean add(Spool spool, String name) {
        return spool.add(Wire.Batch.newBuilder()
                .addClasses(Wire.WovenClass.newBuilder().setName(name))
                .build());
    }

    private static List<String> drain(Spool spool) throws IOException {
        Wire.Batch.Builder batch = Wire.Batch.newBuilder();
        spool.drainTo(batch);
        return PackedBatch.unpacked(batch.build()).getClassesList().stream()
                .map(Wire.WovenClass::getName)
                .toList();
    }

    @Test
    void whatTheHeapCannotHoldWaitsInAFileThatNobodySees(@TempDir Path folder) throws IOException {
        try (Spool spool = new Spool(budget, new WritableFolders(List.of(folder)))) {
            assertThat(NAMES).allMatch(name -> add(spool, name));

            assertThat(folder).isEmptyDirectory();
            assertThat(drain(spool).stream().sorted().toList())
                    .isEqualTo(NAMES.stream().sorted().toList());
            assertThat(budget.usedBytes()).isZero();
            assertThat(drain(spool)).isEmpty();
        }
    }

    @Test
    void withoutAFileItRefusesAndDeliversAllThatItTook(@TempDir Path folder) throws IOException {
        try (Spool spool = new Spool(budget, new WritableFolders(List.of(folder.resolve("absent"))))) {
            List<String> taken = NAMES.stream().filter(name -> add(spool, name)).toList();

            assertThat(taken.size()).isBetween(1000, NAMES.size() / 2);
            assertThat(drain(spool)).isEqualTo(taken);
            assertThat(add(spool, "shop.Late")).isTrue();
        }
    }
}
