package dev.sonde.cli;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Inputs;
import dev.sonde.report.text.Printable;
import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "inspect",
        description = "Print exactly what an upload holds.",
        footer = {
            "",
            "The agent's option copyTo=DIR keeps a copy of each upload.",
            "",
            "Example:",
            "  sonde fleet inspect uploads/3f2a-1.upload"
        })
final class FleetInspectCommand implements Callable<Integer> {
    private static final long MAX_BYTES = 64 << 20;

    @Parameters(paramLabel = "FILE", description = "The body of a request to /ingest.")
    private Path file;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws IOException {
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
        Map<String, Object> fields = UploadFields.of(upload);
        if (output.isJson()) {
            output.json(Map.of("upload", fields));
        } else {
            print(fields, "");
        }
        return ExitCode.DONE;
    }

    /** A message without messages in it takes one line. */
    private void print(Map<?, ?> fields, String indent) {
        fields.forEach((name, value) -> {
            if (value instanceof List<?> list && !list.isEmpty() && list.get(0) instanceof Map) {
                for (int i = 0; i < list.size(); i++) {
                    Map<?, ?> item = (Map<?, ?>) list.get(i);
                    boolean flat = item.values().stream().noneMatch(List.class::isInstance);
                    output.line(Printable.line(indent + name + "[" + i + "]:" + (flat ? " " + item : "")));
                    if (!flat) {
                        print(item, indent + "  ");
                    }
                }
            } else {
                output.line(Printable.line(indent + name + ": " + value));
            }
        });
    }
}
