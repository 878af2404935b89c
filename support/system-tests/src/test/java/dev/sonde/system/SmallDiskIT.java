package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.examples.Loopback;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Prerequisites;
import dev.sonde.system.harness.Sonde;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tool on a disk with little room: a tmpfs that only its own process sees. */
class SmallDiskIT {
    @TempDir
    Path folder;

    private Path disk;

    @BeforeEach
    void requireMounts() throws Exception {
        disk = Files.createDirectory(folder.resolve("disk"));
        try (Child probe =
                Child.start(List.of("sh", "-c", "unshare -rm mount -t tmpfs tmpfs \"$0\"", disk.toString()))) {
            if (probe.finish().exitCode() != 0) {
                Prerequisites.missing("This user cannot mount a tmpfs with unshare.");
            }
        }
    }

    /** The script finds the disk in $0, and Sonde's command in $@. */
    private Child start(String size, String script, String... arguments) throws IOException {
        return Sonde.startUnder(
                List.of(
                        "unshare",
                        "-rm",
                        "sh",
                        "-c",
                        "mount -t tmpfs -o size=" + size + " tmpfs \"$0\" && " + script,
                        disk.toString()),
                List.of(arguments));
    }

    @Test
    void serveNamesAFullTemporaryFolder() throws Exception {
        String script = "JDK_JAVA_OPTIONS=-Djava.io.tmpdir=$0 exec \"$@\"";
        try (Child serve = start("1m", script, "serve", "--data", "data", "--port", "0")) {
            assertThat(serve.finish().expectExit(2).stderr())
                    .contains("temporary folder " + disk, "No space left on device", "SONDE_OPTS");
        }
    }

    @Test
    void aResultThatAFullDiskCutsShortIsAnError() throws Exception {
        Path stacks = Files.writeString(folder.resolve("stacks"), "a;b 1\n");
        String script = "fallocate -l 4096 \"$0/filler\" && exec \"$@\" > \"$0/top.json\"";
        try (Child top = start("4k", script, "top", "--json", stacks.toString())) {
            assertThat(top.finish().expectExit(2).stderr()).contains("free space");
        }
    }

    /** The tmpfs has 200 MiB, so the reserve is 20 MiB. */
    @Test
    void theCollectorWarnsWhileItStillTakesUploads() throws Exception {
        int port = Loopback.freePort();
        URI server = Loopback.origin(port);
        String script = "fallocate -l 150M \"$0/filler\" && exec \"$@\"";
        try (Child serve = start("200m", script, "serve", "--data", disk + "/data", "--port", Integer.toString(port))) {
            serve.awaitStderr(Pattern.compile("Collecting"));
            Outcome list = Sonde.inProcess("fleet", "list", "--server", server.toString());

            assertThat(serve.stderr()).contains("will be refused below 21.0 MB");
            assertThat(list.expectExit(0).stderr()).contains("will be refused below 21.0 MB");
            assertThat(get(server, "/metrics").body()).contains("\nsonde_disk_low 1\n");
            assertThat(get(server, "/ready").statusCode()).isEqualTo(200);
        }
    }

    private static HttpResponse<String> get(URI server, String path) throws Exception {
        return HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(server.resolve(path)).build(), HttpResponse.BodyHandlers.ofString());
    }
}
