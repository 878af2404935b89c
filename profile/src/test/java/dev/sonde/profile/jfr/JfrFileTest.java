package dev.sonde.profile.jfr;

import static dev.sonde.profile.jfr.SyntheticChunk.SETTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sonde.common.InputException;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.format.DamageProperties;
import dev.sonde.profile.format.Loaded;
import dev.sonde.profile.format.Profiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JfrFileTest extends DamageProperties {
    private static SyntheticChunk chunk(String method) {
        return new SyntheticChunk(method).event(SETTING, "interval", "7");
    }

    @Override
    protected byte[] intact() {
        return Loaded.join(
                chunk("first").samples(20).bytes(), chunk("second").samples(20).bytes());
    }

    @Test
    void joinedChunksKeepTheirOwnConstants() {
        Loaded profile = Loaded.from(
                chunk("first").samples(1).bytes(), chunk("second").samples(2).bytes());
        assertThat(profile.samples())
                .extracting(Loaded::names, Sample::timeNanos)
                .containsExactly(
                        tuple(List.of("a.Main.first"), 0L),
                        tuple(List.of("a.Main.second"), 0L),
                        tuple(List.of("a.Main.second"), 1_000_000L));
        assertThat(profile.samples().get(0).stack().frames().get(0).line()).isEqualTo(70_000);
    }

    @Test
    void anIntervalHoldsUntilTheNextRecording() {
        JfrDecoder decoder = new JfrDecoder();
        List<JfrSample> samples = new ArrayList<>();
        decoder.decode(ByteBuffer.wrap(chunk("a").samples(1).bytes()), samples::add);
        byte[] sameRecording = new SyntheticChunk("b").samples(1).bytes();
        byte[] next = new SyntheticChunk("c")
                .samples(1)
                .event(SETTING, "event", "wall")
                .event(SETTING, "interval", "0")
                .bytes();
        decoder.decode(ByteBuffer.wrap(Loaded.join(sameRecording, next)), samples::add);
        assertThat(samples)
                .extracting(JfrSample::event, JfrSample::value)
                .containsExactly(tuple(Event.CPU, 7.0), tuple(Event.CPU, 7.0), tuple(Event.WALL, 50e6));
        assertThat(decoder.warnings()).isEmpty();
    }

    @Test
    void aMissingIntervalIsAssumedWithAWarning() {
        Loaded profile = Loaded.from(new SyntheticChunk("a").samples(2).bytes());
        assertThat(profile.total(Event.CPU)).isEqualTo(20e6);
        assertThat(profile.info().warnings()).singleElement().asString().contains("10 ms is assumed");
    }

    @Test
    void anUnwantedEventIsListedButNotDelivered(@TempDir Path folder) throws IOException {
        ProfileSink none = new ProfileSink() {
            @Override
            public boolean wants(Event event) {
                return false;
            }

            @Override
            public void sample(Sample sample) {
                throw new AssertionError(sample);
            }
        };
        assertThat(Profiles.read(Files.write(folder.resolve("a"), intact()), none)
                        .events())
                .containsExactly(Event.CPU);
    }

    @Test
    void anUnfinishedLastChunkIsLeftOutWithAWarning() throws IOException {
        byte[] whole = chunk("a").samples(3).bytes();
        byte[] withoutOffsets = whole.clone();
        Arrays.fill(withoutOffsets, 16, 24, (byte) 0);
        for (byte[] last : List.of(withoutOffsets, Arrays.copyOf(whole, whole.length - 1), Arrays.copyOf(whole, 9))) {
            for (byte[] file : List.of(Loaded.join(whole, last), Loaded.gzip(Loaded.join(whole, last)))) {
                Loaded profile = Loaded.from(file);
                assertThat(profile.samples()).hasSize(3);
                assertThat(profile.info().warnings()).singleElement().asString().contains("from byte " + whole.length);
            }
            assertThatThrownBy(() -> Loaded.from(last)).hasMessageContaining("first chunk");
        }
    }

    @Test
    void anEventOfSizeZeroEndsItsChunkOnly() {
        Loaded profile = Loaded.from(
                chunk("a").samples(2).raw(new byte[4]).samples(9).bytes(),
                chunk("b").samples(3).bytes());
        assertThat(profile.samples()).hasSize(5);
        assertThat(profile.info().warnings()).singleElement().asString().contains("impossible size");
    }

    @Test
    void structuresWithoutEndAreRefused() {
        assertRefused(chunk("a").pool(4, Integer.MAX_VALUE), "more than the chunk can hold");
        assertRefused(chunk("a").pool(11, 1, 1), "contains itself");
        assertRefused(chunk("a").toPreviousCheckpoint(1), "loop");
        assertRefused(chunk("a").toPreviousCheckpoint(-100_000), "outside the chunk");
        assertRefused(chunk("a").pool(8, 1, 2, 65_537).raw(new byte[200_000]), "above the limit of 65536");
    }

    private static void assertRefused(SyntheticChunk chunk, String cause) {
        assertThatThrownBy(() -> Loaded.from(chunk.bytes()))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("at byte", cause);
    }

    /** The bulk is one event of an unknown type, which is a hole in the file. */
    @Test
    void recordingsOverTwoGigabytesStreamInASmallHeap(@TempDir Path folder) throws Exception {
        Path sparse = folder.resolve("sparse.jfr");
        long hole = 3L << 30;
        try (RandomAccessFile file = new RandomAccessFile(sparse.toFile(), "rw")) {
            file.write(withBulk(hole));
            file.seek(chunk("a").samples(2).bytes().length + hole);
            byte[] dense = chunk("b").samples(100_000).bytes();
            for (int i = 0; i < 20; i++) {
                file.write(dense);
            }
        }
        assertThat(countInSmallHeap(sparse)).isEqualTo("2000002");
    }

    @Test
    void aGzippedChunkMayBeLargerThanTheHeap(@TempDir Path folder) throws Exception {
        int bulk = 48 << 20;
        byte[] large = Arrays.copyOf(withBulk(bulk), chunk("a").samples(2).bytes().length + bulk);
        assertThat(countInSmallHeap(Files.write(folder.resolve("a.gz"), Loaded.gzip(Loaded.join(large, intact())))))
                .isEqualTo("42");
    }

    /** The start of a chunk with two samples, up to the type of a last event of this size. */
    private static byte[] withBulk(long bytes) {
        byte[] start = chunk("a").samples(2).bytes();
        ByteBuffer.wrap(start).putLong(8, start.length + bytes);
        return Loaded.join(start, SyntheticChunk.encode(bytes, 99));
    }

    private static String countInSmallHeap(Path file) throws Exception {
        return ChildJvm.run(ChildJvm.THIS_JDK, file.getParent(), "-Xmx32m", Count.class.getName(), file.toString())
                .lines()
                .reduce("", (earlier, last) -> last);
    }

    static final class Count {
        private Count() {}

        public static void main(String[] args) {
            long[] count = {0};
            Profiles.read(Path.of(args[0]), sample -> count[0] += sample.count());
            System.out.println(count[0]);
        }
    }
}
