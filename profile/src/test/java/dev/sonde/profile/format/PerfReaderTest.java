package dev.sonde.profile.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Sample;
import java.util.List;
import org.junit.jupiter.api.Test;

class PerfReaderTest extends DamageProperties {
    private static final Event CYCLES = new Event("cycles", "count");
    private static final String SCRIPT = """
            # cmdline : /usr/bin/perf record -F 50 -g -- app -F 1
            C2 Compiler 1 41/42 [003] 100.000000:     700 cycles:ppp:
            \tffffffff81000010 sys_read+0x1c ([kernel.kallsyms])
            \t    7f0000000020 Queue::pop(int) const (/opt/my app/libq.so (deleted))
            \t    7f0000000030 [unknown] (/lib/libc.so.6)

            java 43 100.250000: cpu-clock:
            \t    7f0000000040 La/Main;::run->Ljava/lang/String;::hashCode (/tmp/perf-41.map)
            \t    7f0000000050 [unknown] (/tmp/perf-41.map)

                          dd    44 100.500000:    1000 cpu-clock:u:      7f0000000060 write+0x4 (/lib/libc.so.6)
            """;

    @Override
    protected byte[] intact() {
        return SCRIPT.getBytes(UTF_8);
    }

    @Test
    void headersGiveEventsPeriodsThreadsAndTimes() {
        Loaded profile = Loaded.from(SCRIPT);
        assertThat(profile.samples())
                .extracting(Sample::event, Sample::value, Sample::thread, Sample::timeNanos)
                .containsExactly(
                        tuple(CYCLES, 700.0, "C2 Compiler 1", 0L),
                        tuple(Event.CPU, 20e6, "java", 250_000_000L),
                        tuple(Event.CPU, 1000.0, "dd", 500_000_000L));
        assertThat(profile.info().events()).containsExactly(Event.CPU, CYCLES);
        assertThat(profile.info().warnings()).isEmpty();
    }

    @Test
    void framesLoseWhatDiffersBetweenRuns() {
        List<Sample> samples = Loaded.from(SCRIPT).samples();
        assertThat(samples)
                .map(Loaded::names)
                .containsExactly(
                        List.of("sys_read", "Queue::pop(int) const", "[libc.so.6]"),
                        List.of("java.lang.String.hashCode", "a.Main.run", "[unknown]"),
                        List.of("write"));
        assertThat(samples.get(0).stack().frames().get(0).type()).isEqualTo(FrameType.KERNEL);
        assertThat(samples.get(1).stack().frames()).map(Frame::type).startsWith(FrameType.INLINED, FrameType.COMPILED);
    }

    @Test
    void lineEndsIndentationAndATitleChangeNothing() {
        Loaded saved = Loaded.from("My run\r\n"
                + SCRIPT.replace("\t", "    ").replace("\n", "\r\n").strip());
        assertThat(saved.samples()).isEqualTo(Loaded.from(SCRIPT).samples());
        assertThat(saved.info().warnings()).singleElement().asString().startsWith("Line 1 ");
    }

    @Test
    void aClockWithoutAPeriodOrTimeIsCounted() {
        assertThat(Loaded.from("java 43 cpu-clock:\n\t40 main (/a)\n").samples())
                .extracting(Sample::event, Sample::value, Sample::timeNanos)
                .containsExactly(tuple(new Event("cpu-clock", "count"), 1.0, Sample.NO_TIME));
    }
}
