package dev.sonde.profile.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sonde.common.InputException;
import dev.sonde.profile.Calls;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.wire.Stored;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RecordingTest {
    private static final class Items implements ProfileSink {
        final List<Object> all = new ArrayList<>();
        ProfileInfo info;
        boolean early;

        @Override
        public boolean wantsEarly() {
            return early;
        }

        static Items read(byte[] bytes) throws IOException {
            Items items = new Items();
            items.info = RecordingReader.read(new ByteArrayInputStream(bytes), "run.sonde", items);
            return items;
        }

        @Override
        public void sample(Sample sample) {
            all.add(sample);
        }

        @Override
        public void operations(Operations operations) {
            all.add(operations);
        }

        @Override
        public void calls(Calls calls) {
            all.add(calls);
        }

        @Override
        public void mark(Mark mark) {
            all.add(mark);
        }

        <T> Stream<T> of(Class<T> kind) {
            return all.stream().filter(kind::isInstance).map(kind::cast);
        }
    }

    @Test
    void anAttachsEarlySamplesAreAProfileOfTheirOwn() throws IOException {
        Stack stack = new Stack(List.of());
        Sample early = new Sample(Event.CPU, stack, "main", "", 5, 0, 1, 10);
        Sample later = new Sample(Event.CPU, stack, "main", "GET /", 7, 0, 1, 10);
        Mark mark = new Mark.Count("orders", 8, 1);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RecordingWriter writer = new RecordingWriter(out, 1000);
        writer.sample(later);
        writer.early(300, List.of(early));
        writer.mark(mark);
        writer.flush(900);
        writer.finish();

        Items whole = Items.read(out.toByteArray());
        assertThat(whole.all).containsExactly(later, mark);
        assertThat(List.of(whole.info.startEpochNanos(), whole.info.durationNanos()))
                .containsExactly(1000L, 900L);

        Items before = new Items();
        before.early = true;
        ProfileInfo info = RecordingReader.read(new ByteArrayInputStream(out.toByteArray()), "run.sonde", before);
        assertThat(before.all).containsExactly(early);
        assertThat(List.of(info.startEpochNanos(), info.durationNanos())).containsExactly(700L, 300L);
    }

    private static Method method(Random random) {
        return new Method("app.Caf\u00e9" + random.nextInt(5), "m;" + random.nextInt(9), "()V");
    }

    private static Sample sample(Random random, int methods) {
        List<Frame> frames = Stream.generate(() -> new Frame(
                        method(random),
                        random.nextInt(methods),
                        random.nextInt(3),
                        List.of(FrameType.values()).get(random.nextInt(7))))
                .limit(random.nextInt(12))
                .toList();
        return new Sample(
                random.nextBoolean() ? Event.CPU : Event.ALLOC,
                new Stack(frames),
                "thread " + random.nextInt(3),
                random.nextBoolean() ? "" : "GET /",
                random.nextLong(1L << 40),
                random.nextInt(100),
                1 + random.nextInt(5),
                random.nextDouble());
    }

    /** Writes three blocks of random items, which it also adds to the list. */
    private static byte[] write(long seed, List<Object> written) {
        Random random = new Random(seed);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RecordingWriter writer = new RecordingWriter(out, 77);
        writer.describe(Map.of("jdk", "17"));
        for (long second = 1; second <= 3; second++) {
            for (int i = random.nextInt(20); i > 0; i--) {
                Sample sample = sample(random, 4);
                writer.sample(sample);
                written.add(sample);
            }
            Operations operations = new Operations(
                    "GET /", second - 1, second, Latencies.of(List.of(random.nextLong(1L << 40)), List.of(3L)));
            Calls calls = new Calls(method(random), "GET /", second - 1, second, random.nextLong(1L << 50));
            Mark count = new Mark.Count("rows", second, random.nextInt());
            Mark happening = new Mark.Happening("opened", second, "main", Map.of("size", "7"));
            writer.operations(operations);
            writer.calls(calls);
            writer.mark(count);
            writer.mark(happening);
            written.addAll(List.of(operations, calls, count, happening));
            writer.flush(second);
        }
        writer.finish();
        return out.toByteArray();
    }

    @Property(tries = 100, seed = "1")
    void whatIsWrittenIsRead(@ForAll long seed) throws IOException {
        List<Object> written = new ArrayList<>();
        Items read = Items.read(write(seed, written));

        assertThat(read.all).containsExactlyInAnyOrderElementsOf(written);
        assertThat(read.info.warnings()).isEmpty();
        assertThat(read.info.environment()).isEqualTo(Map.of("jdk", "17"));
        assertThat(read.info.startEpochNanos()).isEqualTo(77);
        assertThat(read.info.durationNanos()).isEqualTo(3);
    }

    @Property(tries = 500, seed = "2")
    void aCutOrAFlippedBitGivesWholeBlocksOrAClearError(@ForAll long seed, @ForAll boolean cut) throws IOException {
        List<Object> written = new ArrayList<>();
        byte[] bytes = write(seed, written);
        Random random = new Random(seed);
        int at = RecordingBlocks.HEADER_BYTES + random.nextInt(bytes.length - RecordingBlocks.HEADER_BYTES);
        bytes[at] ^= (byte) (1 << random.nextInt(8));
        try {
            Items read = Items.read(cut ? Arrays.copyOf(bytes, at) : bytes);
            assertThat(written).containsAll(read.all);
            // Some bits of a gzip header mean nothing.

            assertThat((read.all.size() == written.size() && !cut)
                            || !read.info.warnings().isEmpty())
                    .isTrue();
        } catch (InputException e) {
            assertThat(e).hasMessageMatching("run.sonde is (cut short|damaged) at byte 8.*");
        }
    }

    @Test
    void aBlockThatContradictsItselfIsRefused() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(RecordingBlocks.header());
        RecordingBlocks.write(
                Stored.Block.newBuilder().addNodeParents(1).addNodeFrames(9).build(), out);

        assertThatExceptionOfType(InputException.class)
                .isThrownBy(() -> Items.read(out.toByteArray()))
                .withMessageContaining("damaged at byte 8");
    }

    @Test
    void aLongRecordingStartsItsTablesAfresh() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RecordingWriter writer = new RecordingWriter(out, 1);
        Random random = new Random(3);
        long written = 0;
        for (int i = 0; i < 130_000; i++) {
            Sample sample = sample(random, 60_000);
            writer.sample(sample);
            written += sample.stack().hashCode();
        }
        writer.finish();

        long[] read = {0};
        RecordingReader.read(
                new ByteArrayInputStream(out.toByteArray()),
                "long",
                sample -> read[0] += sample.stack().hashCode());
        assertThat(read[0]).isEqualTo(written);
    }

    @Test
    void aLaterVersionAsksForALaterSonde() {
        byte[] bytes = write(1, new ArrayList<>());
        bytes[7] = 2;

        assertThatExceptionOfType(InputException.class)
                .isThrownBy(() -> Items.read(bytes))
                .withMessageContaining("version 2");
    }

    /** A real recording of the system tests' job, as the first release wrote it. It must never be written again. */
    @Test
    void versionOneOpensWhole() throws IOException {
        Items read;
        try (InputStream in = getClass().getResourceAsStream("version-1.sonde")) {
            read = Items.read(in.readAllBytes());
        }

        assertThat(read.info.warnings()).isEmpty();
        assertThat(read.info.events()).containsExactly(Event.CPU, Event.WALL, Event.ALLOC, Event.LOCK);
        assertThat(read.of(Sample.class).mapToLong(Sample::count).sum()).isEqualTo(471);
        assertThat(read.of(Operations.class).mapToLong(Operations::count).sum()).isEqualTo(41);
        assertThat(read.of(Calls.class)
                        .filter(calls -> calls.method().name().equals("tick"))
                        .mapToLong(Calls::count)
                        .sum())
                .isEqualTo(40_000);
        assertThat(read.of(Mark.Count.class).mapToLong(Mark.Count::amount).sum())
                .isEqualTo(120);
        assertThat(read.of(Mark.Happening.class)).hasSize(1);
    }
}
