package dev.sonde.app.fleet;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.sonde.app.Progress;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Inputs;
import dev.sonde.report.Answer;
import dev.sonde.report.fleet.UploadFields;
import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Reads an upload that an agent has kept a copy of. */
public final class FleetInspectOperation {

    private static final long MAX_BYTES = 64 << 20;

    private FleetInspectOperation() {}

    public static Answer<UploadFields> run(Path file, Progress progress) throws IOException {
        FleetWire.Upload upload;
        try (InputStream in = Inputs.open(file, MAX_BYTES)) {
            upload = FleetWire.Upload.parseFrom(in);
        } catch (InvalidProtocolBufferException e) {
            upload = FleetWire.Upload.getDefaultInstance();
        }
        if (upload.getFormat() == 0 || upload.getApp().isEmpty()) {
            throw new InputException(
                    file + " is not a whole upload. Give a file that the agent wrote under its option copyTo.");
        }
        return Answer.of("An upload of " + upload.getApp() + " " + upload.getRelease() + ".", UploadFields.of(upload));
    }
}
