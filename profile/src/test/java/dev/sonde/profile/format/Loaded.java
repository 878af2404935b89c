package dev.sonde.profile.format;

import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Sample;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** A whole profile in memory, for tests to look at. */
public record Loaded(ProfileInfo info, List<Sample> samples) {
    public static Loaded from(Path file) {
        List<Sample> samples = new ArrayList<>();
        return new Loaded(Profiles.read(file, samples::add), samples);
    }

    public static Loaded from(String text) {
        return from(text.getBytes(StandardCharsets.UTF_8));
    }

    /** The parts are joined, as by cat. */
    public static Loaded from(byte[]... parts) {
        try {
            Path file = Files.createTempFile("profile", "");
            try {
                return from(Files.write(file, join(parts)));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] join(byte[]... parts) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            joined.writeBytes(part);
        }
        return joined.toByteArray();
    }

    public static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    /** Innermost first. */
    public static List<String> names(Sample sample) {
        return sample.stack().frames().stream()
                .map(frame -> frame.method().qualifiedName())
                .toList();
    }

    public List<Sample> of(Event event) {
        return samples.stream().filter(sample -> sample.event().equals(event)).toList();
    }

    public double total(Event event) {
        return of(event).stream().mapToDouble(Sample::value).sum();
    }
}
