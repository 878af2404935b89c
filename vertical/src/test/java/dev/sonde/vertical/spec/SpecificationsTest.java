package dev.sonde.vertical.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.common.InputException;
import dev.sonde.profile.metric.Measures;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecificationsTest {
    private static Specification parse(String body) {
        return Specifications.parse("specification S {\n" + body + "\n}", "my.spec");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            hardware counter long Cyk;                                   | line 2, column 23 | Did you mean Cyc?
            hardware counter long Cyc                                    | line 2, column 26 | Add ';'
            software counter long Inst;                                  | line 2, column 1  | Write 'hardware counter'
            software counter long F = os.fault.minor;                    | line 2, column 27 | Did you mean os.faults.minor?
            intervall I { }                                              | line 2, column 1  | Did you mean 'interval'?
            measure vm.gcc;                                              | line 2, column 9  | no metric 'vm.gcc'
            event ThreadSwich;                                           | line 2, column 7  | Did you mean ThreadSwitch?
            event ThreadSwitch { int fromthread; }                       | line 2, column 26 | Did you mean fromThread?
            event T on timer 100;                                        | line 2, column 18 | Give it a unit
            event T on timer 1s; event T on timer 2s;                    | line 2, column 28 | declared twice
            event T on timer 1s; interval I { starts with U; ends with T; } | line 2, column 47 | no event 'U'
            event T on timer 1s; assert max(T.tme) < 1s;                 | line 2, column 33 | Did you mean T.time?
            event T on timer 1s; assert T.time < vm.gc.pause;            | line 2, column 29 | statistic of its own
            event E on api "e" { string s; } assert E.s > 1;             | line 2, column 41 | is a string
            assert vm.gc.pause;                                          | line 2, column 8  | Compare it
            assert vm.gc.pause < 3parsecs;                               | line 2, column 22 | is no unit
            metric m = mean(vm.gc.pause);                                | line 2, column 12 | only in an assertion
            how { overflow = ignor; }                                    | line 2, column 18 | flush, disable, drop
            how { size = 0; }                                            | line 2, column 7  | from 1 to
            """)
    void anErrorHasItsPlaceAndASuggestion(String body, String place, String advice) {
        assertThatThrownBy(() -> parse(body))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("my.spec, " + place + ":", advice);
    }

    @Test
    void deepNestingAndEveryTruncationAreRefusedInWords() {
        assertThatThrownBy(() -> parse("assert " + "(".repeat(50_000) + "1")).hasMessageContaining("400 words");
        assertThat(parse("assert " + "(".repeat(190) + "1 < 2" + ")".repeat(190) + ";")
                        .assertions())
                .hasSize(1);
        String text = Specifications.read(Path.of("gc")).text().strip();
        IntStream.range(0, text.length())
                .forEach(end -> assertThatThrownBy(() -> Specifications.parse(text.substring(0, end), "cut"))
                        .isInstanceOf(InputException.class));
    }

    @Test
    void itIsReadAsPeopleTypeIt(@TempDir Path folder) throws IOException {
        String clean = "specification S { measure vm.gc.pause; event E on api \"e\"; event T on timer 1500ms; }";
        String typed =
                "\uFEFF# mine\r\nSPECIFICATION S {\r\n\r\n\tMeasure\u00A0VM.GC.Pause;; // why\r event E ON API \u201Ce\u201D {}; /* and */ event T on timer 1.5 S; };\r\n";
        assertThat(Specifications.read(Files.writeString(folder.resolve("typed.spec"), typed)))
                .usingRecursiveComparison()
                .comparingOnlyFields("name", "measured", "events")
                .isEqualTo(Specifications.parse(clean, "a"));
    }

    @Test
    void onlyWhatIsNamedIsMeasuredAndUnreadEventsAreCounted() {
        Measures measures = Plans.of(
                parse(
                        "event Hot on entry of a.B.hot; event Rare on exit of a.B$C.rare { long b = vm.alloc.bytes; long f = os.faults.minor; }"));
        assertThat(measures.sampled()).isFalse();
        assertThat(measures.metrics().stream().filter(name -> !name.startsWith("application.")))
                .containsExactly("os.cpu.time", "os.faults.minor", "vm.alloc.bytes");
        assertThat(measures.traced().getProbesList())
                .extracting(Wire.Probe::getTraced)
                .containsExactly(false, true);
        assertThat(measures.traced().getProbes(1).getCountersList()).containsExactly("vm.alloc.bytes");
    }

    @Test
    void aSplitKeepsEveryMetricAndPutsTimersApartFromCounters() {
        Measures whole = Plans.of(parse("measure hardware, library.jdbc, vm.code; event E on entry of a.B.c;"));
        List<Measures> runs = Plans.split(whole);
        assertThat(runs).extracting(Measures::samplesCpu).containsExactly(false, false, false, true);
        assertThat(runs.stream().flatMap(run -> run.metrics().stream()).collect(Collectors.toSet()))
                .isEqualTo(whole.metrics());
        assertThat(runs.get(1).metrics()).contains("hardware.cycles").doesNotContain("library.jdbc.time");
    }

    @Test
    void theShippedOnesAreInOrder() {
        assertThat(Specifications.SHIPPED)
                .allSatisfy(name ->
                        assertThat(Specifications.read(Path.of(name)).events()).isNotEmpty());
    }
}
