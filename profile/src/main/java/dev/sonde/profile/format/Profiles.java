package dev.sonde.profile.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sonde.common.InputException;
import dev.sonde.common.io.Inputs;
import dev.sonde.common.io.Texts;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.jfr.JfrFile;
import dev.sonde.profile.recording.RecordingReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ServiceLoader;

/** Reads a profile of any format that Sonde knows, gzipped or not. */
public final class Profiles {
    /** After decompression. */
    private static final long MAX_BYTES = 64L << 30;

    private static final int HEAD_BYTES = 1 << 12;

    private Profiles() {}

    /** Throws {@link InputException} if the file is no profile, is damaged or is beyond a limit. */
    public static ProfileInfo read(Path file, ProfileSink sink) {
        return Inputs.withinHeap(file, MAX_BYTES, () -> readByContent(file, sink));
    }

    private static ProfileInfo readByContent(Path file, ProfileSink sink) {
        try (InputStream in = Inputs.open(file, MAX_BYTES)) {
            in.mark(HEAD_BYTES);
            String head = new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
            in.reset();
            if (RecordingReader.recognises(head.getBytes(ISO_8859_1))) {
                return RecordingReader.read(in, file.toString(), sink);
            }
            for (ProfileFormat format : ServiceLoader.load(ProfileFormat.class)) {
                if (format.recognises(head)) {
                    return format.read(in, file, sink);
                }
            }
            if (head.startsWith(JfrFile.MAGIC)) {
                return JfrFile.read(file, in, sink);
            }
            return readUnmarked(file, head, in, sink);
        } catch (IOException e) {
            throw new InputException(file + " cannot be read (" + e.getMessage() + "). Check the path.", e);
        }
    }

    /** The formats that start with no mark of their own. */
    private static ProfileInfo readUnmarked(Path file, String head, InputStream in, ProfileSink sink)
            throws IOException {
        if (head.startsWith("PERFILE")) {
            throw new InputException(file + " is perf's binary data. Give the output of: perf script -i " + file);
        }
        String text = Texts.of(head.getBytes(ISO_8859_1));
        if (PprofReader.isLegacy(head, text)) {
            throw new InputException(file + " is in a format from before pprof's protocol buffers, with addresses that"
                    + " only pprof can name. Convert it with: pprof -proto -output=profile.pb.gz PROGRAM " + file);
        }
        if (PprofReader.mayStart(head)) {
            return PprofReader.read(file, in, sink);
        }
        if (text.indexOf(0) >= 0) {
            throw unknownFormat(file, "is binary data of another kind");
        }
        ProfileLines lines = new ProfileLines(file, in);
        return lines.preview().stream().anyMatch(PerfHeader::isSample)
                ? new PerfReader(lines, sink).read()
                : new CollapsedReader(lines, sink).read();
    }

    /** The refusal of a file that is no profile. */
    static InputException unknownFormat(Path file, String predicate) {
        return new InputException(file + " " + predicate + ". Give a profile: a .sonde or JFR recording, pprof,"
                + " collapsed stacks or the output of perf script.");
    }
}
