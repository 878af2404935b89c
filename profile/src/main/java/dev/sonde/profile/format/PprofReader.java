package dev.sonde.profile.format;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Inputs;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.pprof.Pprof;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads pprof in two passes, since the tables usually follow the samples. Only the tables are held. */
final class PprofReader {
    private static final int MAX_BYTES = 1 << 30;
    private static final int MAX_FIELD_BYTES = 1 << 22;

    /** The first byte of each field that a profile has. */
    private static final String TAGS = "\n\u0012\u001a\"*28@HPZ`hjpx";

    /** The words 0, 3 and a version of 0 or 1 that start gperftools' CPU profiles: 32 or 64 bits, in either order. */
    private static final Pattern LEGACY_BINARY = Pattern.compile("\\x00{4}\\x03\\x00{3}[\\x00\\x01]\\x00{3}"
            + "|\\x00{8}\\x03\\x00{7}[\\x00\\x01]\\x00{7}"
            + "|\\x00{7}\\x03\\x00{3}[\\x00\\x01]"
            + "|\\x00{15}\\x03\\x00{7}[\\x00\\x01]");

    /** The first lines of its text profiles, which Go also writes with debug=1. */
    private static final Pattern LEGACY_TEXT = Pattern.compile(
            "heap profile: *\\d+:|\\S+ profile: total \\d+\\R|--- (?:heapz|contentionz|threadz|mutex:|contention:)");

    private final Path file;
    private final PprofTables tables = new PprofTables();
    private int position;

    private PprofReader(Path file) {
        this.file = file;
    }

    /** The format has no magic number. But a file starts with a field's tag and small numbers, which no text has. */
    static boolean mayStart(String head) {
        return !head.isEmpty()
                && TAGS.indexOf(head.charAt(0)) >= 0
                && head.chars().limit(64).anyMatch(c -> c < '\t' || c == 0x10 || c == 0x12);
    }

    /** Takes the start of the file twice: with a character for each byte, and as text. */
    static boolean isLegacy(String head, String text) {
        return LEGACY_BINARY.matcher(head).lookingAt()
                || LEGACY_TEXT.matcher(text).lookingAt();
    }

    static ProfileInfo read(Path file, InputStream content, ProfileSink sink) throws IOException {
        if (Files.isRegularFile(file)) {
            return new PprofReader(file).readTwice(file, sink);
        }
        Path copy = Files.createTempFile("sonde-", ".pprof");
        try {
            // Past the limit, the first pass refuses what has been copied.
            try (OutputStream out = Files.newOutputStream(copy)) {
                IOUtils.copyLarge(content, out, 0, MAX_BYTES + 2L * MAX_FIELD_BYTES);
            }
            return new PprofReader(file).readTwice(copy, sink);
        } finally {
            Files.delete(copy);
        }
    }

    private ProfileInfo readTwice(Path source, ProfileSink sink) throws IOException {
        try {
            pass(source, null);
            if (!tables.hasSampleTypes()) {
                throw new InvalidProtocolBufferException("it has no sample types");
            }
            PprofSamples samples = new PprofSamples(tables, sink);
            pass(source, samples);
            return new ProfileInfo(
                    "pprof",
                    tables.startEpochNanos(),
                    tables.durationNanos(),
                    samples.events(),
                    Map.of(),
                    tables.sourceFiles(),
                    tables.hasUnnamedLocations()
                            ? List.of("Some addresses have no names, and show as [unknown]. Symbolise it with pprof.")
                            : List.of());
        } catch (InvalidProtocolBufferException e) {
            throw refusal(e);
        }
    }

    private InputException refusal(InvalidProtocolBufferException e) {
        String message = String.valueOf(e.getMessage());
        // This reader's own messages are clauses in lower case. The library's are sentences that would not help a user.
        String cause = Character.isLowerCase(message.charAt(0)) ? message : "a field is cut off or malformed";
        if (!tables.hasSampleTypes()) {
            return Profiles.unknownFormat(
                    file, "is binary data that is not pprof (at byte " + position + ", " + cause + ")");
        }
        return new InputException(
                file + " is a pprof profile that cannot be read at byte " + position + " of its content: " + cause
                        + ". Copy or export it again.",
                e);
    }

    /** Fills the tables or, given {@code samples}, hands the samples on. */
    private void pass(Path source, @Nullable PprofSamples samples) throws IOException {
        try (InputStream content = Inputs.open(source)) {
            CodedInputStream in = CodedInputStream.newInstance(content);
            for (position = 0; !in.isAtEnd(); position = in.getTotalBytesRead()) {
                if (position > MAX_BYTES) {
                    throw new InvalidProtocolBufferException("it is larger than the limit of 1 GiB");
                }
                readField(in, samples);
            }
        }
    }

    private void readField(CodedInputStream in, @Nullable PprofSamples samples) throws IOException {
        int tag = in.readTag();
        int field = WireFormat.getTagFieldNumber(tag);
        if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_VARINT) {
            tables.add(field, in.readInt64());
        } else if (WireFormat.getTagWireType(tag) != WireFormat.WIRETYPE_LENGTH_DELIMITED) {
            // pprof has no groups, and they could nest without end.
            if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_START_GROUP || !in.skipField(tag)) {
                throw new InvalidProtocolBufferException("a field has an unknown type");
            }
        } else {
            int length = in.readRawVarint32();
            if (length > MAX_FIELD_BYTES) {
                throw new InvalidProtocolBufferException("a field of " + length + " bytes is above the limit of 4 MiB");
            }
            byte[] bytes = in.readRawBytes(length);
            if (samples == null && field != Pprof.Profile.SAMPLE_FIELD_NUMBER) {
                tables.add(field, bytes);
            } else if (samples != null && field == Pprof.Profile.SAMPLE_FIELD_NUMBER) {
                samples.emit(Pprof.Sample.parseFrom(bytes));
            }
        }
    }
}
