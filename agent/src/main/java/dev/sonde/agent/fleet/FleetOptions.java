package dev.sonde.agent.fleet;

import dev.sonde.agent.options.GivenOptions;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.SecretFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The options of an agent that reports to a collector.
 *
 * @param token from the environment, for when there is no file
 * @param key empty if there is none
 */
public record FleetOptions(
        URI ingest,
        String app,
        String release,
        String cohort,
        List<String> useCases,
        List<String> include,
        List<String> routes,
        @Nullable Path tokenFile,
        String token,
        String key,
        boolean consentRequired,
        FleetWire.Level level,
        long periodNanos,
        @Nullable Long seed,
        @Nullable Path copyTo) {

    public static FleetOptions of(GivenOptions given, Map<String, String> environment) throws IOException {
        String consent = given.text("consent", "assumed");
        if (!consent.matches("(?i)assumed|required")) {
            throw given.bad("consent", "assumed or required");
        }
        if (!given.text("seed", "0").matches("-?\\d{1,18}")) {
            throw given.bad("seed", "a whole number");
        }

        long periodNanos = given.nanos("period", 1000);
        FleetOptions options = new FleetOptions(
                ingest(given),
                label(given, "app"),
                label(given, "release"),
                given.has("cohort") ? label(given, "cohort") : "",
                given.methods("useCase"),
                given.all("include"),
                given.all("route"),
                path(given, "tokenFile"),
                environment.getOrDefault("SONDE_TOKEN", "").strip(),
                key(path(given, "keyFile"), environment.get("SONDE_KEY")),
                consent.equalsIgnoreCase("required"),
                FleetWire.Level.newBuilder()
                        .setSlice(given.share("slice"))
                        .setBudget(given.share("budget"))
                        .setIntervalNanos(given.nanos("interval", 1))
                        .build(),
                periodNanos == 0 ? TimeUnit.MINUTES.toNanos(1) : periodNanos,
                given.has("seed") ? Long.valueOf(given.text("seed", "")) : null,
                path(given, "copyTo"));
        given.refuseUnread();
        return options;
    }

    private static URI ingest(GivenOptions given) {
        String server = given.text("server", "");
        if (!server.matches("(?i)https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?")) {
            throw given.bad("server", "an address such as http://localhost:4141");
        }
        return URI.create(server.replaceFirst("/+$", "") + "/ingest");
    }

    private static String label(GivenOptions given, String name) {
        String label = given.text(name, "");
        if (label.isEmpty() || label.length() > Protocol.MAX_LABEL_CHARS) {
            throw new IllegalArgumentException(
                    "the option " + name + " needs a name of 1 to " + Protocol.MAX_LABEL_CHARS + " characters");
        }
        return label;
    }

    private static @Nullable Path path(GivenOptions given, String name) {
        return given.has(name) ? Path.of(given.text(name, "")) : null;
    }

    /** A key that is empty by mistake must stop the agent, and not let names through. */
    private static String key(@Nullable Path file, @Nullable String variable) throws IOException {
        String key = file == null ? variable : SecretFiles.read(file);
        if (key != null && key.strip().length() < CodeHash.MIN_KEY_CHARS) {
            throw new IllegalArgumentException("the key in " + (file == null ? "SONDE_KEY" : file) + " has fewer than "
                    + CodeHash.MIN_KEY_CHARS + " characters");
        }
        return key == null ? "" : key.strip();
    }
}
