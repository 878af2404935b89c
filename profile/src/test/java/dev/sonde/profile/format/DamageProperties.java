package dev.sonde.profile.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.sonde.common.InputException;
import dev.sonde.profile.Sample;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * What every reader owes a damaged file: a sound result or an {@link InputException}, and no hang. Extend it with an
 * intact file. Each try is a seed, since jqwik's own numbers crowd at the ends of their range.
 */
public abstract class DamageProperties {
    private static final String SEED = "3";
    private static final int TRIES = 300;
    private static final Duration HANG = Duration.ofSeconds(30);

    /** A small profile with samples, the same on every call. */
    protected abstract byte[] intact() throws IOException;

    @Example
    public void theIntactFileHasSamplesGzippedOrNot() throws IOException {
        assertThat(Loaded.from(Loaded.gzip(intact())).samples())
                .isNotEmpty()
                .isEqualTo(Loaded.from(intact()).samples());
    }

    @Property(seed = SEED, tries = TRIES)
    public void truncation(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] bytes = random.nextInt(4) == 0 ? Loaded.gzip(intact()) : intact();
        int whole = Loaded.from(bytes).samples().size();
        readOrRefuse(Arrays.copyOf(bytes, random.nextInt(bytes.length)))
                .ifPresent(part -> assertThat(part.samples()).hasSizeLessThanOrEqualTo(whole));
    }

    @Property(seed = SEED, tries = TRIES)
    public void changedBytes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] bytes = intact().clone();
        for (int left = 1 + random.nextInt(4); left > 0; left--) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        readOrRefuse(bytes);
    }

    /** Runs of ones make huge counts, and runs of zeros make empty items. */
    @Property(seed = SEED, tries = TRIES)
    public void overwrittenRuns(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] bytes = intact().clone();
        int start = random.nextInt(bytes.length);
        int end = Math.min(bytes.length, start + 1 + random.nextInt(10));
        Arrays.fill(bytes, start, end, (byte) (random.nextBoolean() ? 0xff : 0));
        readOrRefuse(bytes);
    }

    @Property(seed = SEED, tries = TRIES)
    public void droppedOrRepeatedStretches(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] bytes = intact();
        readOrRefuse(Loaded.join(
                Arrays.copyOf(bytes, random.nextInt(bytes.length)),
                Arrays.copyOfRange(bytes, random.nextInt(bytes.length), bytes.length)));
    }

    private static Optional<Loaded> readOrRefuse(byte[] bytes) {
        try {
            Loaded profile = assertTimeoutPreemptively(HANG, () -> Loaded.from(bytes));
            for (Sample sample : profile.samples()) {
                assertThat(sample.value()).isFinite().isNotNegative();
                assertThat(sample.count()).isPositive();
                assertThat(profile.info().events()).contains(sample.event());
            }
            return Optional.of(profile);
        } catch (InputException e) {
            assertThat(e.getMessage()).contains("profile").endsWith(".").doesNotContain("Exception");
            return Optional.empty();
        }
    }
}
