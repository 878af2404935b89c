package dev.sonde.app.page;

import dev.sonde.app.FileKinds;
import dev.sonde.app.Progress;
import dev.sonde.common.Amounts;
import dev.sonde.common.io.Outputs;
import dev.sonde.report.Answer;
import java.nio.file.Path;

/** Writes a page as one HTML file that works offline. */
public final class ReportOperation {

    /** The file that was written, and its size. */
    public record Result(Path file, long bytes) {}

    private ReportOperation() {}

    public static Answer<Result> run(PageContent content, Path out, Progress progress) {
        Outputs.requireReplaceable(out, FileKinds.PAGE, content.files());
        byte[] page = content.html(progress);
        Outputs.replace(out, FileKinds.PAGE, stream -> stream.write(page));
        return Answer.of("Wrote " + out + " (" + Amounts.of(page.length, "bytes") + ").", new Result(out, page.length));
    }
}
