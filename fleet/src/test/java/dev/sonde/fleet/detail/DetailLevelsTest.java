package dev.sonde.fleet.detail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.sonde.fleet.Made;
import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DetailLevelsTest {
    @TempDir
    Path folder;

    private static FleetWire.Upload from(String cohort, String hardware) {
        return Made.plain(1).toBuilder().setCohort(cohort).setHardware(hardware).build();
    }

    @Test
    void narrowerRulesGoFirstAndOutlastARestart() throws IOException {
        DetailLevels first = new DetailLevels(folder, Clock.systemUTC());
        first.set("shop", new DetailSetting("testers", null, null, null, null, true));
        first.set("shop", new DetailSetting(null, "ARM", 0.2, null, null, false));
        first.set("shop", new DetailSetting(null, null, 0.1, 50.0, null, false));
        DetailLevels levels = new DetailLevels(folder, Clock.systemUTC());

        assertThat(Stream.of(from("", "x86"), from("", "an arm core"), from("testers", "arm"))
                        .map(upload -> assertDoesNotThrow(() -> levels.answer(upload))))
                .extracting(
                        answer -> answer.getSet().getSlice(),
                        answer -> answer.getSet().getIntervalNanos(),
                        FleetWire.Answer::getFullCohortsList)
                .containsExactly(
                        tuple(0.1, 50_000_000L, List.of("testers")),
                        tuple(0.2, 50_000_000L, List.of("testers")),
                        tuple(1.0, 50_000_000L, List.of("testers")));
        assertThat(levels.set("shop", new DetailSetting(null, "arm", null, null, null, false))
                        .rules())
                .hasSize(2);
    }

    @Test
    void eachInstanceDoesLessAsTheFleetGrowsButACanaryDoesNot() throws IOException {
        DetailLevels levels = new DetailLevels(folder, Clock.systemUTC());
        Map<Integer, Double> slices = new HashMap<>();
        FleetWire.Upload upload = Made.plain(0);
        for (int size = 1; size <= 10_000; size++) {
            slices.put(
                    size,
                    levels.answer(upload.toBuilder().setInstance(size).build())
                            .getAutomatic()
                            .getSlice());
        }

        assertThat(slices).containsEntry(2, 1.0).containsEntry(1000, 1.0 / 8).containsEntry(10_000, 1.0 / 64);
        assertThat(levels.answer(upload.toBuilder().setRelease("2").build())
                        .getAutomatic()
                        .getSlice())
                .isEqualTo(1);
    }
}
