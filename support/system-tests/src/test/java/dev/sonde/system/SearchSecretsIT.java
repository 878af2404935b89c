package dev.sonde.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Outcome;
import dev.sonde.system.harness.Quick;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.Subject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchSecretsIT {
    private static final String TOKEN = "Zk3Qp9xW2mLr8TvB5nYc";

    @TempDir
    Path folder;

    @Test
    @Quick
    void noOutputHoldsASecretNoChangeIsSentAndThePrintedCommandReplays() throws Exception {
        SearchRun run = new SearchRun(folder).changingValues();
        run.among(List.of(
                        "/brackets?q=hello&key=hunter2&t=" + TOKEN + "&next=%2Fb%3Fsig%3Dhunter2",
                        "/quick?i=1&appid=hunter2",
                        "/quick?i=2",
                        "/orders/7/delete?code=hunter2"))
                .with("--header", "X-Tenant: " + TOKEN)
                .with("--reset-command", "true hunter2")
                .with("--reset-every", 1000)
                .with("--fitness", "work")
                .with("--length", 1)
                .with("--max-size", "1KB")
                .with("--verbose");
        List<String> server = Subject.JDK.command(Jdks.java(), run.port());
        Outcome search = sonde(run.arguments(server));
        SearchResult result = SearchResult.of(search);
        assertThat(search.stderr())
                .contains("names a change (delete)", "GET " + result.text("/url") + "/orders/7/delete");
        assertThat(search.stdout()).doesNotContain("/orders/");
        assertThat(result.text("/findings/0/request/url")).contains("/brackets?q=", "key=***", "t=***");

        List<String> replay = new ArrayList<>(List.of("replay", result.text("/findings/0/file"), "--budget", "1m"));
        result.at("/replayFlags").forEach(flag -> replay.add(flag.asText()));
        replay.add("--");
        replay.addAll(server);
        Outcome replayed = sonde(replay);

        List<String> outputs =
                new ArrayList<>(List.of(search.stdout(), search.stderr(), replayed.stdout(), replayed.stderr()));
        try (Stream<Path> files = Files.walk(run.out())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                outputs.add(unzipped(Files.readAllBytes(file)));
            }
        }
        assertThat(outputs).allSatisfy(text -> assertThat(text).doesNotContain("hunter", "Zk3Qp9", "TvB5nYc"));
    }

    private Outcome sonde(List<String> arguments) throws Exception {
        try (Child sonde = Sonde.startWith("XDG_STATE_HOME=" + folder.resolve("state"), arguments)) {
            return sonde.finish().expectExit(0);
        }
    }

    /** A search for a secret in compressed bytes would find none. */
    private static String unzipped(byte[] bytes) throws IOException {
        String text = new String(bytes, ISO_8859_1);
        int start = text.indexOf("\037\213\010");
        return start < 0
                ? text
                : text
                        + new String(
                                new GZIPInputStream(new ByteArrayInputStream(bytes, start, bytes.length - start))
                                        .readAllBytes(),
                                ISO_8859_1);
    }
}
