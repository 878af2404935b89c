package dev.sonde.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.format.ProfileFormat;
import dev.sonde.profile.metric.Measures;
import dev.sonde.profile.recording.RecordingReader;
import dev.sonde.record.agent.AgentLink;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** Reads the file that an agent wrote by itself. It holds the replies that a tool would have got, so a recorder is run on them. */
public final class JournalReader implements ProfileFormat {
    private static final String MARK = Protocol.JOURNAL.substring(0, Protocol.JOURNAL.length() - 1);

    @Override
    public boolean recognises(String head) {
        return head.startsWith(MARK);
    }

    @Override
    public ProfileInfo read(InputStream in, Path file, ProfileSink sink) throws IOException {
        // Each version has only added fields to the one before.
        if (new String(in.readNBytes(Protocol.JOURNAL.length()), ISO_8859_1).compareTo(Protocol.JOURNAL) > 0) {
            throw new InputException(file + " was written by a newer agent than this Sonde reads. Use a newer Sonde.");
        }
        ByteArrayOutputStream recording = new ByteArrayOutputStream();
        try {
            Wire.Plan plan = Objects.requireNonNull(Wire.Plan.parseDelimitedFrom(in));
            try (Recorder recorder = new Recorder(file, () -> recording, optionsOf(plan), Supervision.NONE)) {
                recorder.record(AgentSession.start(new SavedReplies(in, file), plan), () -> false);
                recorder.finish();
            }
        } catch (TargetException | InvalidProtocolBufferException e) {
            throw new InputException(file + " ends before any measurement. Record or copy it again.", e);
        } catch (NullPointerException | IndexOutOfBoundsException | IllegalArgumentException | ArithmeticException e) {
            throw new InputException(
                    file + " is damaged: its parts contradict one another. Record or copy it again.", e);
        }
        return RecordingReader.read(new ByteArrayInputStream(recording.toByteArray()), file.toString(), sink);
    }

    private static RecordOptions optionsOf(Wire.Plan plan) {
        Duration interval = Duration.ofNanos(plan.getCpuIntervalNanos());
        Measures measures = Measures.of(List.of(), Measures.DEFAULT_TICK);
        return new RecordOptions(
                null,
                plan.getIncludeList(),
                plan.getUseCaseMethodsList(),
                plan.getCountCalls(),
                false,
                interval,
                measures);
    }

    private record SavedReplies(InputStream in, Path file) implements AgentLink {
        @Override
        public Wire.Reply ask(Wire.Command.Builder command, Duration timeout) {
            String cut = file + " is cut short or damaged, as when its JVM still runs or was killed.";
            try {
                Wire.Reply reply = Wire.Reply.parseDelimitedFrom(in);
                if (reply == null) {
                    throw new TargetException(cut);
                }
                return reply;
            } catch (IOException | InputException e) {
                throw new TargetException(cut, e);
            }
        }

        @Override
        public boolean isOpen() {
            return false;
        }

        @Override
        public boolean isLocal() {
            return false;
        }

        @Override
        public void close() {}
    }
}
