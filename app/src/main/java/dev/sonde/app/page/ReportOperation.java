package dev.sonde.app.page;

import dev.sonde.app.FileKinds;
import dev.sonde.app.Progress;
import dev.sonde.common.io.Outputs;
import dev.sonde.report.Answer;
import dev.sonde.report.text.Amounts;
import java.nio.file.Path;

/** Writes a page as one HTML file that works offline. */
public final class ReportOperation {

    /** What to show, and the file to write. */
    public record Options(PageContent content, Path out) {}

    /** The file that was written, and its size. */
    public record Result(Path file, long bytes) {}

    private ReportOperation() {}

    public static Answer<Result> run(Options options, Progress progress) {
        Outputs.requireReplaceable(options.out, FileKinds.PAGE, options.content.files());
        byte[] page = options.content.html(progress);
        Outputs.replace(options.out, FileKinds.PAGE, stream -> stream.write(page));
        return Answer.of(
                "Wrote " + options.out + " (" + Amounts.of(page.length, "bytes") + ").",
                new Result(options.out, page.length));
    }
}
