package dev.sonde.profile.export;

import static dev.sonde.profile.summary.Stacks.info;
import static dev.sonde.profile.summary.Stacks.stack;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import dev.sonde.profile.format.Profiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** What is written and read back is what went in. */
class RoundTripTest {
    private record Read(ProfileInfo info, List<Sample> samples) {}

    @Provide
    Arbitrary<List<Sample>> profiles() {
        Arbitrary<String> names = Arbitraries.of(
                "a.B.run", "a.B$C.<init>", "a.B.lambda$run$0", "gr\u00f6\u00dfe.\u8868.m", "read", "operator new 2");
        Arbitrary<Stack> stacks = Combinators.combine(
                        names, Arbitraries.integers().between(0, 300))
                .as((name, line) -> name + ":" + line)
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .map(frames -> stack(frames.toArray(String[]::new)));
        return Combinators.combine(
                        Arbitraries.of(Event.CPU, Event.WALL, Event.ALLOC, Event.LOCK),
                        stacks,
                        Arbitraries.of("", "main", "pool 1"),
                        Arbitraries.of("", "GET /a/{id}"),
                        Arbitraries.longs().between(1, 1000),
                        Arbitraries.longs().between(1, 1L << 40))
                .as((event, stack, thread, useCase, count, value) ->
                        new Sample(event, stack, thread, useCase, 0, 0, count, (double) value))
                .list()
                .ofMinSize(1)
                .ofMaxSize(30);
    }

    private static Read through(Export export, List<Sample> samples) throws IOException {
        samples.forEach(export::sample);
        Event event = samples.get(0).event();
        Path file = Files.createTempFile("export", null);
        try {
            try (OutputStream out = Files.newOutputStream(file)) {
                export.write(info(event), event, out);
            }
            List<Sample> read = new ArrayList<>();
            return new Read(Profiles.read(file, read::add), read);
        } finally {
            Files.delete(file);
        }
    }

    private static Map<Object, Double> sums(
            List<Sample> samples, Event event, Function<Sample, Object> key, ToDoubleFunction<Sample> amount) {
        return samples.stream()
                .filter(sample -> sample.event().equals(event))
                .collect(groupingBy(key, summingDouble(amount)));
    }

    private static Object names(Sample sample) {
        return sample.stack().frames().stream()
                .map(frame -> frame.method().qualifiedName())
                .toList();
    }

    private static Object everything(Sample sample) {
        List<Integer> lines =
                sample.stack().frames().stream().map(frame -> frame.line()).toList();
        return List.of(names(sample), lines, sample.thread(), sample.useCase());
    }

    @Property(seed = "1", tries = 150)
    void pprofKeepsStacksLinesLabelsValuesAndCounts(@ForAll("profiles") List<Sample> samples) throws IOException {
        Read read = through(new PprofExport(), samples);
        assertThat(read.info.events().get(0)).isEqualTo(samples.get(0).event());
        for (Event event : List.of(Event.CPU, Event.WALL, Event.ALLOC, Event.LOCK)) {
            for (ToDoubleFunction<Sample> amount :
                    List.<ToDoubleFunction<Sample>>of(Sample::value, sample -> (double) sample.count())) {
                assertThat(sums(read.samples, event, RoundTripTest::everything, amount))
                        .isEqualTo(sums(samples, event, RoundTripTest::everything, amount));
            }
        }
    }

    @Property(seed = "2", tries = 150)
    void collapsedKeepsStacksAndCountsOrValues(
            @ForAll("profiles") List<Sample> samples, @ForAll CollapsedExport.Measure measure) throws IOException {
        Read read = through(new CollapsedExport(measure), samples);
        assertThat(sums(read.samples, Event.SAMPLES, RoundTripTest::names, Sample::value))
                .isEqualTo(sums(
                        samples,
                        samples.get(0).event(),
                        RoundTripTest::names,
                        sample -> measure == CollapsedExport.Measure.VALUE ? sample.value() : (double) sample.count()));
    }

    @Property(seed = "3", tries = 50)
    void pprofKeepsTheTotalOfFractions(@ForAll("profiles") List<Sample> samples) throws IOException {
        List<Sample> fractions = samples.stream()
                .map(sample -> Sample.of(Event.SAMPLES, sample.stack(), 1, 0.6))
                .toList();
        assertThat(through(new PprofExport(), fractions).samples.stream()
                        .mapToDouble(Sample::value)
                        .sum())
                .isCloseTo(0.6 * samples.size(), within(0.5));
    }
}
