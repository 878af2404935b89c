package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.profile.Event;
import dev.sonde.system.harness.Build;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.SubjectClasses;
import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import subjects.hosts.Sprawl;

/** What the agent takes of a small heap, and what it lets out, in a host whose routes and statements never repeat. */
class HeapShareIT {
    private static final int HEAP_MEGABYTES = 32;
    private static final long SHARE_BYTES = (HEAP_MEGABYTES << 20) / 20;
    private static final int REQUESTS = 3000;

    private static long aloneBytes;

    @BeforeAll
    static void runWithoutTheAgent() throws Exception {
        aloneBytes = liveBytes(HEAP_MEGABYTES, REQUESTS);
    }

    /** The most that a full collection left on the heap. */
    private static long liveBytes(int megabytes, int requests, String... flags) throws Exception {
        List<Path> classPath = new ArrayList<>(List.of(Checkout.home(org.h2.Driver.class)));
        classPath.add(SubjectClasses.compile(Sprawl.class.getName(), List.of()));
        List<String> command = new ArrayList<>(List.of(Jdks.java().toString(), "-Xmx" + megabytes + "m"));
        command.addAll(Jdks.BRIEF);
        // A collection then leaves nothing dead in place.
        command.addAll(List.of("-XX:MarkSweepDeadRatio=0", "-Xlog:gc,gc+heap"));
        command.addAll(List.of(flags));
        command.addAll(
                List.of("-cp", SubjectClasses.join(classPath), Sprawl.class.getName(), Integer.toString(requests)));
        try (Child host = Child.start(command)) {
            return Pattern.compile("Tenured: .*->(\\d+)K.*\\n.*Pause Full")
                    .matcher(host.finish().expectExit(0).stdout())
                    .results()
                    .mapToLong(collection -> 1024 * Long.parseLong(collection.group(1)))
                    .max()
                    .orElseThrow();
        }
    }

    @Test
    @Quick
    void aRecordingKeepsToTheShareAndItsTotalsStayRight(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("run.sonde");

        long bytes =
                liveBytes(HEAP_MEGABYTES, REQUESTS, "-javaagent:" + Build.AGENT_JAR + "=include=subjects,file=" + file);

        assertThat(bytes - aloneBytes).isLessThan(SHARE_BYTES);
        Recorded recorded = new Recorded(file);
        assertThat(recorded.latencies.values().stream()
                        .mapToLong(one -> one.getTotalCount())
                        .sum())
                .isEqualTo(REQUESTS + 1);
        assertThat(recorded.samples.stream()
                        .filter(one -> one.event().equals(Event.SQL))
                        .mapToLong(one -> one.count())
                        .sum())
                .isEqualTo(REQUESTS + 2);
        assertThat(recorded.info.warnings()).anyMatch(warning -> warning.contains("(other), since the agent's share"));
        assertThat(recorded.latencies).containsKeys("(other)", "GET /hook/{id}/{id}");
        assertThat(recorded.samples.stream()
                        .filter(one -> List.of(Event.SQL, Event.HTTP).contains(one.event()))
                        .map(one -> one.stack().toString())
                        .distinct()
                        .toList()
                        .toString())
                .contains("GET localhost/hook/{id}/{id}", "SELECT ? AS two")
                .doesNotContain(Sprawl.secrets().subList(1, 7));
    }

    /** Returns the live bytes, and adds the uploads to the list. */
    private static long runInAFleet(int megabytes, int requests, List<byte[]> bodies) throws Exception {
        HttpServer collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.createContext("/", exchange -> {
            try (exchange) {
                bodies.add(new GZIPInputStream(exchange.getRequestBody()).readAllBytes());
                exchange.sendResponseHeaders(200, -1);
            }
        });
        collector.start();
        try {
            return liveBytes(
                    megabytes,
                    requests,
                    "-javaagent:" + Build.AGENT_JAR + "=app=a,release=1,route=/hook,server=http://127.0.0.1:"
                            + collector.getAddress().getPort());
        } finally {
            collector.stop(0);
        }
    }

    @Test
    void aFleetKeepsToTheShareAndItsTotalsStayRight() throws Exception {
        List<byte[]> bodies = new CopyOnWriteArrayList<>();

        long bytes = runInAFleet(HEAP_MEGABYTES, REQUESTS, bodies);

        assertThat(bytes - aloneBytes).isLessThan(SHARE_BYTES);
        long requests = 0;
        for (byte[] body : bodies) {
            requests += FleetWire.Upload.parseFrom(body).getGroupsList().stream()
                    .filter(group -> !group.getUseCase().isEmpty())
                    .flatMap(group -> group.getExecutionsList().stream())
                    .mapToLong(Long::longValue)
                    .sum();
        }
        assertThat(requests).isEqualTo(REQUESTS + 1);
    }

    @Test
    void noTextOfAnUploadHoldsAHostOrASecret() throws Exception {
        List<byte[]> bodies = new CopyOnWriteArrayList<>();

        // With room for every statement and route, so that none is hidden under the name (other).
        runInAFleet(256, 10, bodies);

        // Every string field is in these bytes as it is.
        StringBuilder sent = new StringBuilder();
        bodies.forEach(body -> sent.append(new String(body, StandardCharsets.ISO_8859_1)));
        assertThat(Stream.concat(
                        Sprawl.secrets().stream(),
                        Stream.of("127.0.0.1", Build.ROOT.toString(), System.getProperty("java.home"))))
                .noneMatch(secret -> sent.indexOf(secret) >= 0);
        assertThat(List.of("GET /hook/{id}/{id}", "SELECT ? AS two")).allMatch(text -> sent.indexOf(text) >= 0);
    }

    @Test
    @Quick
    void theManualListsEveryTextOfAnUpload() throws IOException {
        String format = Files.readString(Build.ROOT.resolve("wire/src/main/protobuf/fleet.proto"))
                .replaceFirst("(?s)message Level.*", "");
        String privacy = Files.readString(Build.ROOT.resolve("docs/fleet.md"))
                .replaceFirst("(?s).*## Privacy(.*?)\n## .*", "$1");

        assertThat(Pattern.compile("(?:string|bytes|map<.*>) (\\w+) =")
                        .matcher(format)
                        .results()
                        .map(field -> "`" + field.group(1) + "`"))
                .contains("`use_case`", "`losses`")
                .allMatch(privacy::contains);
    }
}
