package dev.sonde.http.replay;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.sonde.common.InputException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * A folder of the user's own, away from any result, with a file of secrets for each saved input. That file is named by
 * the digest of the input, so the input may be moved, and one that somebody has altered gets no secret.
 */
public record SecretStore(Path folder) {
    /** Long enough to fix a finding and replay it; secrets should not lie about for ever. */
    public static final Duration KEPT_UNUSED = Duration.ofDays(30);

    private static final String ENDING = ".sonde-secrets";

    /** A whole upload may be one secret, and so longer than the 20 million characters that Jackson reads by default. */
    private static final ObjectMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .build();

    /** The place that the XDG Base Directory Specification gives a program's state. */
    public static SecretStore of(Map<String, String> environment) {
        Path home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
        Path named = Path.of(environment.getOrDefault("XDG_STATE_HOME", ""));
        Path state = named.isAbsolute() ? named : home.resolve(".local/state");
        return new SecretStore(state.resolve("sonde/secrets"));
    }

    /** Also removes the files that have not been used for {@link #KEPT_UNUSED}. */
    public void keep(Path input, KeptSecrets secrets, Instant now) throws IOException {
        if (!folder.isAbsolute()) {
            throw new IOException("this user has no home folder");
        }
        Files.createDirectories(folder);
        // A temporary file is created with permissions for its owner alone.
        Path draft = Files.createTempFile(folder, "draft-", ENDING);
        try {
            Files.write(draft, JSON.writeValueAsBytes(secrets));
            Files.setLastModifiedTime(draft, FileTime.from(now));
            Files.move(draft, fileOf(input), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + ENDING)) {
            for (Path file : files) {
                long modified = file.toFile().lastModified();
                if (modified < now.minus(KEPT_UNUSED).toEpochMilli()) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    public Optional<KeptSecrets> find(Path input, Instant now) {
        if (!Files.isRegularFile(input) || !Files.isDirectory(folder)) {
            return Optional.empty();
        }
        try {
            Path file = fileOf(input);
            if (!Files.isRegularFile(file)) {
                return Optional.empty();
            }
            if (Files.isWritable(file)) {
                Files.setLastModifiedTime(file, FileTime.from(now));
            }
            return Optional.of(JSON.readValue(Files.readAllBytes(file), KeptSecrets.class));
        } catch (IOException e) {
            // The exception's message may quote the file.
            throw new InputException("The secrets of " + input + " cannot be read from " + folder + " ("
                    + e.getClass().getSimpleName() + "). Remove that folder, and export them or search again.");
        }
    }

    private Path fileOf(Path input) throws IOException {
        return folder.resolve(DigestUtils.sha256Hex(Files.readAllBytes(input)) + ENDING);
    }
}
