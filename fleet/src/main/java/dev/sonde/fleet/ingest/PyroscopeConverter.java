package dev.sonde.fleet.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.common.InputException;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.jfr.JfrFile;
import dev.sonde.profile.jfr.KnownSettings;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.http.MultiPartConfig;
import org.eclipse.jetty.http.MultiPartFormData;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.Attributes;

/** Turns what Pyroscope's clients send into uploads: JFR, pprof or folded stacks, plain or as a part of a form. */
public final class PyroscopeConverter {
    private static final List<String> FORMATS = List.of("jfr", "pprof", "folded", "collapsed", "groups");
    private static final String[] INSTANCE_LABELS = {
        "instance",
        "service.instance.id",
        "service_instance_id",
        "pod",
        "pod_name",
        "k8s.pod.name",
        "hostname",
        "host",
        "host.name"
    };
    /** Seconds stay below this until the year 5138. */
    private static final double MOST_SECONDS = 1e11;

    /** The samples a second that Pyroscope's server assumes. */
    private static final double DEFAULT_RATE = 100;

    private final Map<String, String> query;
    private final SeriesName name;

    /** Refuses at once what the query shows to be wrong. */
    public PyroscopeConverter(Map<String, String> query) {
        this.query = new TreeMap<>(query);
        name = SeriesName.parse(query.getOrDefault("name", ""));
        if (!FORMATS.contains(query.getOrDefault("format", "folded").toLowerCase(Locale.ROOT))) {
            throw RefusedRequest.bad("The parameter format must be jfr, pprof or folded.");
        }
    }

    /**
     * These clients send no ids. An upload's id is a digest of its query and content. An instance's is a digest of its
     * host label and start time or, without those, of the sender's address.
     */
    public FleetWire.Upload convert(byte[] body, String contentType, RequestBodies bodies, String sender, Instant now)
            throws IOException {
        byte[] content = bodies.unpack(
                contentType.toLowerCase(Locale.ROOT).startsWith("multipart/") ? profilePart(body, contentType) : body);
        ProfileUpload sink = new ProfileUpload();
        double rate = number("sampleRate");
        ProfileInfo info = read(content, rate > 0 ? Math.round(1e9 / rate) : 0, sink);
        Map<String, String> facts = info.environment();
        long from =
                millis("from", info.startEpochNanos() > 0 ? info.startEpochNanos() / 1_000_000 : now.toEpochMilli());
        long until = millis("until", from + info.durationNanos() / 1_000_000);
        long started = Long.parseLong(facts.getOrDefault(ProfileInfo.JVM_START, "0"));
        String units = query.getOrDefault("units", "samples");
        Event bare = bareEvent(units);
        FleetWire.Upload.Builder upload = sink.finish(
                bare,
                units.equals("samples") ? 1e9 / (rate > 0 ? Math.max(1e-3, rate) : DEFAULT_RATE) : 1,
                name.label("cohort").orElse(""),
                Math.max(0, until - from));
        info.warnings().forEach(warning -> upload.putLosses(loss(info, warning), 1));
        String app = name.app().isEmpty() ? name.label("service_name").orElse("") : name.app();
        String release = name.label("release", "version", "service_version", "service.version")
                .orElse("unknown");
        String host = name.label(INSTANCE_LABELS).orElse("");
        upload.setFormat(Protocol.FLEET_FORMAT)
                .setApp(app)
                .setRelease(release)
                .setInstance(digest(host.isEmpty() && started == 0 ? sender : host + " " + started, new byte[0]))
                .setContentId(digest(query.toString(), content))
                .setJdk(facts.getOrDefault(ProfileInfo.JDK, ""))
                .setHardware(facts.getOrDefault(ProfileInfo.CPU_MODEL, ""))
                .setProcessors((int) Long.parseLong(facts.getOrDefault(ProfileInfo.PROCESSORS, "0")))
                .setStartEpochMillis(from)
                .setAgeMillis(started == 0 ? -1 : Math.max(0, from - started));
        return UploadParser.checked(upload.build(), now);
    }

    /** Uploads are counted by this text, so it holds nothing of one upload: no numbers, and none of the file's own text. */
    private static String loss(ProfileInfo info, String warning) {
        if (!info.format().equals("jfr")) {
            return "uploads were incomplete or gave warnings when they were read";
        }
        return "uploads gave a warning: "
                + warning.replaceAll("\\d+(\\.\\d+)?", "N").replaceFirst("\\.( .*)?$", "");
    }

    private Event bareEvent(String units) {
        return switch (units) {
            case "samples" -> name.suffix().equals("wall") ? Event.WALL : Event.CPU;
            case "bytes" -> name.suffix().startsWith("inuse") ? Event.SAMPLES : Event.ALLOC;
            case "lock_nanoseconds" -> Event.LOCK;
            default -> Event.SAMPLES;
        };
    }

    private static byte[] profilePart(byte[] body, String contentType) throws IOException {
        MultiPartConfig inMemory = new MultiPartConfig.Builder()
                .maxParts(16)
                .maxSize(-1)
                .maxPartSize(-1)
                .maxMemoryPartSize(-1)
                .build();
        try (MultiPartFormData.Parts parts = MultiPartFormData.getParts(
                Content.Source.from(ByteBuffer.wrap(body)), new Attributes.Mapped(), contentType, inMemory)) {
            MultiPart.Part part = Stream.of("jfr", "profile")
                    .map(parts::getFirst)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow(() -> RefusedRequest.bad("The form has no part named jfr or profile."));
            return Content.Source.asInputStream(part.getContentSource()).readAllBytes();
        } catch (java.util.concurrent.CompletionException | IllegalStateException e) {
            throw RefusedRequest.bad("The body is not a whole multipart form. Send it again.");
        }
    }

    /** Flight Recorder states its period only if it is told to, and Pyroscope's agent does not tell it. */
    private static ProfileInfo read(byte[] content, long intervalNanos, ProfileSink sink) throws IOException {
        if (content.length == 0) {
            return new ProfileInfo("collapsed", 0, 0, List.of(), Map.of(), Map.of(), List.of());
        }
        Path file = Files.createTempFile("sonde-upload", "");
        try {
            Files.write(file, content);
            return new String(content, 0, Math.min(content.length, JfrFile.MAGIC.length()), UTF_8).equals(JfrFile.MAGIC)
                    ? JfrFile.read(
                            file, new ByteArrayInputStream(content), KnownSettings.ofInterval(intervalNanos), sink)
                    : Profiles.read(file, sink);
        } catch (InputException e) {
            throw RefusedRequest.bad(String.valueOf(e.getMessage()).replace(file.toString(), "The profile"));
        } finally {
            Files.delete(file);
        }
    }

    /** Clients send seconds, or else milli-, micro- or nanoseconds. */
    private long millis(String parameter, long absent) {
        double time = number(parameter);
        while (time > MOST_SECONDS) {
            time /= 1000;
        }
        return time == 0 ? absent : Math.round(1000 * time);
    }

    /** 0 if it is absent. */
    private double number(String parameter) {
        String text = query.getOrDefault(parameter, "");
        if (!text.matches("(\\d{1,20}(\\.\\d{1,20})?)?")) {
            throw RefusedRequest.bad("The parameter " + parameter + " is not a positive number.");
        }
        return text.isEmpty() ? 0 : Double.parseDouble(text);
    }

    private static long digest(String text, byte[] content) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update((text + "\n").getBytes(UTF_8));
            return ByteBuffer.wrap(digest.digest(content)).getLong() & Long.MAX_VALUE;
        } catch (java.security.NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
