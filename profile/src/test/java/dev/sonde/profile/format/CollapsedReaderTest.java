package dev.sonde.profile.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CollapsedReaderTest extends DamageProperties {
    private static final String MARKED =
            "[pool 1 tid=77];a/Main.run:12_[0];a/b.c_[j];a/Main.tiny_[i];read;sys_read_[k] 3\n";

    @Override
    protected byte[] intact() {
        return (MARKED + "main;operator new 2.5\nmain;Ljava/lang/String;::hashCode 7\n").getBytes(UTF_8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "main;operator new 2.5\nmain 4\n",
                "main;operator new 2.5\r\nmain 4",
                "main;operator new 2.5\rmain 4\r",
                "\uFEFFmain;operator new\t2.50 \n\n# a note 9\n  main   4.0e0\n\n"
            })
    void everySpellingGivesTheSameSamples(String text) {
        Loaded profile = Loaded.from(text);
        assertThat(profile.samples())
                .map(Loaded::names)
                .containsExactly(List.of("operator new", "main"), List.of("main"));
        assertThat(profile.total(Event.SAMPLES)).isEqualTo(6.5);
        assertThat(profile.info().warnings()).isEmpty();
    }

    @Test
    void readsWhatAsyncProfilerAddsToFrames() {
        Sample sample = Loaded.from(MARKED).samples().get(0);
        assertThat(sample.thread()).isEqualTo("pool 1");
        assertThat(sample.count()).isEqualTo(3);
        assertThat(sample.stack().frames())
                .containsExactly(
                        new Frame(Method.ofNative("sys_read"), 0, 0, FrameType.KERNEL),
                        new Frame(Method.ofNative("read"), 0, 0, FrameType.NATIVE),
                        new Frame(new Method("a.Main", "tiny", ""), 0, 0, FrameType.INLINED),
                        new Frame(new Method("a.b", "c", ""), 0, 0, FrameType.COMPILED),
                        new Frame(new Method("a.Main", "run", ""), 12, 0, FrameType.INTERPRETED));
    }

    @Test
    void junkIsSkippedWithItsPosition() {
        Loaded profile = Loaded.from("My profile\na;b 1\noops\na 2\n");
        assertThat(profile.total(Event.SAMPLES)).isEqualTo(3);
        assertThat(profile.info().warnings()).singleElement().asString().contains("2 lines", "line 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a;b 1,234", "a 1,5", "a;b -3", "a;b 1e400"})
    void aCountThatWouldBeMisreadIsRefused(String line) {
        assertThatThrownBy(() -> Loaded.from("a 1\n" + line)).hasMessageContaining("line 2: the count");
    }

    @Test
    void limitsAreExact() {
        assertThat(Loaded.from("a;".repeat(Stack.MAX_DEPTH) + " 1")
                        .samples()
                        .get(0)
                        .stack()
                        .frames())
                .hasSize(Stack.MAX_DEPTH);
        assertThatThrownBy(() -> Loaded.from("a;".repeat(Stack.MAX_DEPTH) + "a 1"))
                .hasMessageContaining("line 1: the stack is deeper than the limit");
        assertThat(Loaded.from("a".repeat(ProfileLines.MAX_LENGTH - 2) + " 1").samples())
                .hasSize(1);
        assertThatThrownBy(() -> Loaded.from("a".repeat(ProfileLines.MAX_LENGTH - 1) + " 1"))
                .hasMessageContaining("line 1: it is longer than the limit");
    }
}
