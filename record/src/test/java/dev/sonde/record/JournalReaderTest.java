package dev.sonde.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.summary.TimeSplit;
import dev.sonde.profile.summary.Totals;
import dev.sonde.profile.summary.UseCaseCost;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class JournalReaderTest {
    /** A real file of the system tests' worker, as the first release's agent wrote it. It must never be written again. */
    @Test
    void versionOneOpensWhole() throws Exception {
        Totals totals = new Totals();
        ProfileInfo info = Profiles.read(
                Path.of(getClass().getResource("agent-version-1.sonde").toURI()), totals);

        assertThat(info.warnings()).isEmpty();
        assertThat(totals.summary(Event.SQL).samples()).isEqualTo(9);
        assertThat(totals.summary(Event.HTTP).samples()).isEqualTo(6);
        assertThat(totals.summary(Event.WALL).samples()).isEqualTo(47);
        assertThat(totals.breakdown().time()).extracting(TimeSplit::useCase).contains("subjects.Worker.queues");
    }

    /** A real file of three requests that each compute for 50 ms. It must never be written again. */
    @Test
    void versionTwoOpensWhole() throws Exception {
        Totals totals = new Totals();
        ProfileInfo info = Profiles.read(
                Path.of(getClass().getResource("agent-version-2.sonde").toURI()), totals);

        assertThat(info.warnings()).isEmpty();
        UseCaseCost costliest = totals.summary(Event.WALL).useCases().get(0);
        assertThat(costliest.name()).isEqualTo("GET /before");
        assertThat(costliest.latency().count()).isEqualTo(3);
        assertThat(costliest.samples()).isEqualTo(4);
    }
}
