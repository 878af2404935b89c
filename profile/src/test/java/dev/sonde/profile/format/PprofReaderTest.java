package dev.sonde.profile.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.google.protobuf.CodedOutputStream;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class PprofReaderTest extends DamageProperties {
    private static final List<String> STRINGS = List.of(
            "",
            "samples",
            "count",
            "cpu",
            "nanoseconds",
            "a/Main.run",
            "memcpy",
            "thread",
            "main",
            "useCase",
            "GET /",
            "Main.java");

    /** Pairs of a field's number and its value, which is an integer or bytes. */
    private static byte[] message(Object... fields) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        for (int i = 0; i < fields.length; i += 2) {
            if (fields[i + 1] instanceof byte[] nested) {
                out.writeByteArray((Integer) fields[i], nested);
            } else {
                out.writeInt64((Integer) fields[i], (Integer) fields[i + 1]);
            }
        }
        out.flush();
        return bytes.toByteArray();
    }

    @Override
    protected byte[] intact() throws IOException {
        byte[] profile = Loaded.join(
                message(1, message(1, 1, 2, 2), 1, message(1, 3, 2, 4)),
                message(2, message(1, 1, 2, new byte[] {3, 30}, 3, message(1, 7, 2, 8), 3, message(1, 9, 2, 10))),
                message(2, message(2, 2, 2, 20)),
                message(4, message(1, 1, 4, message(1, 2), 4, message(1, 1, 2, 12))),
                message(5, message(1, 1, 2, 5, 4, 11), 5, message(1, 2, 2, 6)));
        for (String string : STRINGS) {
            profile = Loaded.join(profile, message(6, string.getBytes(UTF_8)));
        }
        return profile;
    }

    @Test
    void theDefaultTypeIsTheNamedOneOrElseTheLast() throws IOException {
        assertThat(Loaded.from(intact()).info().events()).containsExactly(Event.CPU, Event.SAMPLES);
        assertThat(Loaded.from(intact(), message(14, 1)).info().events()).containsExactly(Event.SAMPLES, Event.CPU);
    }

    @Test
    void samplesHaveCountsAndLabelsAndAnEmptyStackCounts() throws IOException {
        assertThat(Loaded.from(intact()).of(Event.CPU))
                .extracting(Sample::count, Sample::value, Sample::thread, Sample::useCase, Loaded::names)
                .containsExactly(
                        tuple(3L, 30.0, "main", "GET /", List.of("memcpy", "a.Main.run")),
                        tuple(2L, 20.0, "", "", List.of()));
    }

    @Test
    void aLocationsLinesAreInlinedIntoItsLast() throws IOException {
        Loaded profile = Loaded.from(intact());
        assertThat(profile.samples().get(0).stack().frames())
                .containsExactly(
                        new Frame(Method.ofNative("memcpy"), 0, 0, FrameType.INLINED),
                        new Frame(new Method("a.Main", "run", ""), 12, 0, FrameType.JAVA));
        assertThat(profile.info().sourceFiles()).containsEntry("a.Main", "Main.java");
    }

    @Test
    void faultsAreNamedWithTheirPosition() throws IOException {
        byte[] deep = new byte[Stack.MAX_DEPTH / 2 + 1];
        Arrays.fill(deep, (byte) 1);
        assertRefused(message(1, deep, 2, 1, 2, 1), "deeper than the limit");
        assertRefused(message(1, 9, 2, 1, 2, 1), "location 9");
        assertRefused(message(2, 1), "1 values for 2 sample types");
        assertRefused(message(2, 1, 2, -5), "negative values");
        assertRefused(new byte[(4 << 20) + 1], "limit of 4 MiB");
    }

    private void assertRefused(byte[] sample, String cause) throws IOException {
        assertThatThrownBy(() -> Loaded.from(intact(), message(2, sample)))
                .hasMessageContainingAll("at byte " + intact().length, cause);
    }
}
