package dev.sonde.fleet.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiskSpaceTest {
    @ParameterizedTest
    @CsvSource({
        "100, 16, false, false",
        "100, 14, true, false",
        "100, 4, true, true",
        "4000, 31, false, false",
        "4000, 20, true, false",
        "4000, 9, true, true",
        "0.1, 0.02, true, false",
        "0.1, 0.009, true, true"
    })
    void itWarnsAndThenStopsAtAShareThatIsCappedOnALargeDisk(
            double totalGb, double freeGb, boolean warns, boolean stops) {
        DiskSpace disk = new DiskSpace((long) (totalGb * 1e9), (long) (freeGb * 1e9));

        assertThat(disk.warning().isPresent()).isEqualTo(warns);
        assertThat(disk.isFull()).isEqualTo(stops);
    }
}
