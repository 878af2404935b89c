package dev.sonde.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.examples.Loopback;
import dev.sonde.profile.Event;
import dev.sonde.profile.Sample;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.StackClient.Protocol;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The same application on each {@link ServerStack}: Sonde sees each request once and whole, and finds its dear method. */
class StacksIT {
    private static final int RECORDING_HEADER_BYTES = 8;

    /** The dear method runs for about 180 intervals of the sampler. */
    private static final long LEAST_DEAR_SAMPLES = 40;

    /** A client can have its answer before the server's thread has returned from writing it. */
    private static final long SETTLE_MILLIS = 300;

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    @Tag("alone")
    void aRecordingAgreesWithTheClients(ServerStack stack) throws Exception {
        Path file = folder.resolve("run.sonde");
        StackLoad load = record(stack, file);
        JsonNode top =
                Sonde.inProcess("top", file.toString(), "--json").expectExit(0).json();
        Map<String, JsonNode> useCases = new TreeMap<>();
        top.required("useCases")
                .forEach(useCase -> useCases.put(useCase.required("useCase").asText(), useCase));

        assertThat(useCases.keySet()).isEqualTo(load.counts().keySet());
        String cheap = stack.useCase(stack.cheap());
        String dear = stack.useCase(stack.dear());
        assertAll(
                () -> assertThat(useCases)
                        .allSatisfy((name, useCase) -> assertThat(
                                        useCase.path("count").asLong())
                                .as("the count of %s", name)
                                .isEqualTo(load.counts().get(name))),
                () -> assertThat(useCases.values())
                        .as("only whole use cases")
                        .noneMatch(useCase -> isPartial(useCase) && !stack.mayBePartial()),
                () -> checkMedian(useCases.get(cheap), load.medianMillis(cheap)),
                () -> checkMedian(useCases.get(dear), load.medianMillis(dear)),
                () -> {
                    // A use case that is not marked as partial claims to have its samples, on whatever stack.
                    if (!isPartial(useCases.get(dear))) {
                        checkDearSamples(new Recorded(file), dear);
                    }
                },
                () -> {
                    if (stack.templates()) {
                        checkNoUserIsNamed(file);
                    }
                });
    }

    @ParameterizedTest
    @EnumSource
    void searchNamesTheDearMethodFirst(ServerStack stack) throws Exception {
        SearchRun run = new SearchRun(folder)
                .with("--generations", 1)
                .with("--population", 4)
                .with("--length", 2)
                .with("--max-requests", 60);
        givePool(run, stack);

        SearchResult result = run.launch(stack.command(run.port()));

        assertThat(result.methods()).as(result.json().toString()).startsWith("stacks.Work.dear");
        assertThat(result.text("/bottlenecks/0/trigger/url")).endsWith(stack.dear());
    }

    /** Four cheap requests and a dear one. */
    private void givePool(SearchRun run, ServerStack stack) throws IOException {
        boolean grpc = stack.protocol() == Protocol.GRPC;
        StringBuilder pool = new StringBuilder();
        for (int i = 0; i < 5; i++) {
            String path = i == 2 ? stack.dear() : stack.cheap() + (grpc ? "" : "?i=" + i);
            if (grpc) {
                Files.write(folder.resolve(i + ".bin"), new byte[] {0, 0, 0, 0, 2, 8, (byte) i});
                pool.append("POST " + path + "\nContent-Type: application/grpc\n\n< " + i + ".bin\n\n");
            } else {
                pool.append(
                        "GET " + path + (stack.protocol() == Protocol.HTTP_2 ? " HTTP/2 (Prior Knowledge)\n" : "\n"));
            }
        }
        run.with("--requests", Files.writeString(folder.resolve("requests.http"), pool));
        if (grpc) {
            run.with("--allow-writes");
        }
    }

    private static StackLoad record(ServerStack stack, Path file) throws IOException, InterruptedException {
        int port = Loopback.freePort();
        List<String> arguments = new ArrayList<>(List.of("record", "--out", file.toString(), "--"));
        arguments.addAll(stack.command(port));
        try (Child sonde = Sonde.start(arguments)) {
            sonde.awaitPort(port);
            StackLoad load = StackLoad.send(stack, port);
            Thread.sleep(SETTLE_MILLIS);
            sonde.interrupt();
            assertThat(sonde.finish().expectExit(0).stderr()).doesNotContain("VerifyError");
            return load;
        }
    }

    private static boolean isPartial(JsonNode useCase) {
        return useCase.required("partial").asBoolean();
    }

    private static void checkMedian(JsonNode useCase, double clientMillis) {
        JsonNode median = useCase.path("p50Millis");
        if (isPartial(useCase)) {
            assertThat(median.isNumber()).as("a median in %s", useCase).isFalse();
        } else {
            assertThat(median.asDouble())
                    .as("the median of %s", useCase)
                    .isCloseTo(clientMillis, within(Math.max(2, clientMillis / 10)));
        }
    }

    private static void checkDearSamples(Recorded recorded, String useCase) {
        Map<String, Long> samples = recorded.in(Event.CPU, "Work.dear").stream()
                .collect(Collectors.groupingBy(Sample::useCase, Collectors.summingLong(Sample::count)));
        long all = samples.values().stream().mapToLong(Long::longValue).sum();
        assertThat(all).as("samples of the dear method").isGreaterThanOrEqualTo(LEAST_DEAR_SAMPLES);
        assertThat(samples.getOrDefault(useCase, 0L) / (double) all)
                .as("the share of %s in the dear method's samples %s", useCase, samples)
                .isGreaterThanOrEqualTo(0.95);
    }

    private static void checkNoUserIsNamed(Path file) throws IOException {
        String content = unpacked(file);
        assertThat(content.contains(StackLoad.PROFILE))
                .as("whether the file has the template")
                .isTrue();
        assertThat(StackLoad.USERS).as("names in the file").noneMatch(content::contains);
    }

    /** Every byte that a recording holds: after its header, each block is a length and a gzipped message. */
    private static String unpacked(Path file) throws IOException {
        ByteBuffer blocks = ByteBuffer.wrap(Files.readAllBytes(file)).position(RECORDING_HEADER_BYTES);
        StringBuilder content = new StringBuilder();
        while (blocks.hasRemaining()) {
            byte[] packed = new byte[blocks.getInt()];
            blocks.get(packed);
            try (InputStream block = new GZIPInputStream(new ByteArrayInputStream(packed))) {
                content.append(new String(block.readAllBytes(), ISO_8859_1));
            }
        }
        return content.toString();
    }
}
