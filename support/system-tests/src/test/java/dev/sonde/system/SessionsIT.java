package dev.sonde.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.examples.Loopback;
import dev.sonde.system.harness.Child;
import dev.sonde.system.harness.Shop;
import dev.sonde.system.harness.Sonde;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spring Security's login and CSRF tokens, from a recording whose session has ended with its JVM. */
class SessionsIT {
    private static final Pattern SECRET = Pattern.compile("(?<=_csrf=|JSESSIONID=)[\\w-]{20,}");

    @TempDir
    Path folder;

    @Test
    void aRecordingOfAnEarlierLoginReplaysAndIsSearchedAndTheFindingReplays() throws Exception {
        SearchRun run = new SearchRun(folder);
        Path har;
        try (Child earlier = Shop.start(run.port())) {
            har = Shop.visit(run.port()).write(folder.resolve("visit.har"));
            assertThat(earlier.isAlive()).isTrue();
        }
        List<String> secrets = new ArrayList<>(List.of(Shop.PASSWORD));
        SECRET.matcher(Files.readString(har)).results().map(MatchResult::group).forEach(secrets::add);
        assertThat(secrets).hasSizeGreaterThan(5);

        try (Child shop = Shop.start(run.port())) {
            // The gate fails on any changed status, and each of its runs makes an order with another number.
            JsonNode replay = gate(
                    har.toString(), List.of("--url", Loopback.origin(run.port()).toString(), "--allow-writes"));
            assertThat(replay.get("steps").findValuesAsText("url"))
                    .anyMatch(url -> url.endsWith("/orders/${LIVE_ORDERS}/cancel"))
                    .noneMatch(url -> url.contains("/login"));

            SearchResult result = run.with("--requests", har)
                    .with("--allow-writes")
                    .with("--users", 2)
                    .with("--length", 6)
                    .with("--population", 12)
                    .with("--generations", 10)
                    .with("--mutation", 0.2)
                    .with("--max-requests", 10_000)
                    .with("--time", "3m")
                    .with("--fitness", "work")
                    .attach(shop.pid());
            assertThat(result.json().get("inputs").findValuesAsText("status"))
                    .isNotEmpty()
                    .doesNotContain("403");
            assertThat(result.json().get("inputs").findValuesAsText("url")).anyMatch(url -> url.endsWith("/cart/add"));
            assertThat(result.at("/placeholders")).isEmpty();
            // Of all that the slowest input held, pricing a full cart needs only the additions and one look at it.
            List<String> needed = result.at("/findings/0/requests").findValuesAsText("url");
            assertThat(needed).last().asString().matches(".*/(cart|checkout)");
            assertThat(needed.subList(0, needed.size() - 1))
                    .hasSizeGreaterThan(1)
                    .allMatch(url -> url.endsWith("/cart/add"));
            assertThat(needed)
                    .hasSizeLessThan(result.at("/findings/0/requestsBefore").asInt());
            String saved = result.text("/inputs/0/file");
            assertThat(Files.readString(Path.of(saved)) + result.json()).doesNotContain(secrets);
            gate(
                    saved,
                    result.at("/replayFlags")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList());
        }
    }

    private static JsonNode gate(String file, List<String> flags) throws Exception {
        List<String> arguments = new ArrayList<>(List.of("replay", file, "--json", "--budget", "1m"));
        arguments.addAll(List.of("--warm-up", "0", "--repeat", "2"));
        arguments.addAll(flags);
        return Sonde.run(arguments).expectExit(0).json();
    }
}
