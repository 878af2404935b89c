package dev.sonde.cli;

import dev.sonde.app.profile.ExportOperation;
import dev.sonde.common.InputException;
import dev.sonde.profile.export.CollapsedExport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Write a profile in another tool's format.",
        footer = {
            "",
            "Examples:",
            "  sonde export run.sonde --to pprof --out run.pb.gz",
            "  sonde export run.jfr --to collapsed --event alloc --weight value --out -"
        })
final class ExportCommand implements Callable<Integer> {

    @Parameters(paramLabel = "FILE", description = "A .sonde, JFR, pprof, collapsed or perf script file.")
    private Path file;

    @Option(
            names = "--to",
            required = true,
            paramLabel = "FORMAT",
            description = "pprof, collapsed, trace, csv or graphs.")
    private String format;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "Where to; - is standard output.")
    private Path out;

    @Option(
            names = "--weight",
            paramLabel = "samples|value",
            description = "What collapsed stacks count: samples (default), or the value, such as nanoseconds or bytes"
                    + " (default for pprof and collapsed input).")
    private CollapsedExport.@Nullable Measure weight;

    @Option(
            names = "--table",
            paramLabel = "NAME",
            description = "What csv holds: methods (default), metrics, or an event or interval of the specification.")
    private String table = ExportOperation.METHODS;

    @Mixin
    private FilterFlags filters;

    @Mixin
    private FlowFlags.Nodes nodes;

    @Mixin
    private FlowFlags flow;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws IOException {
        ExportOperation.Options options =
                new ExportOperation.Options(file, filters.filter(), format, out, weight, table, flow.settings(nodes));
        if (!out.toString().equals("-")) {
            output.confirm(ExportOperation.run(options, output));
            return ExitCode.DONE;
        }
        if (output.isJson()) {
            throw new InputException("--json and --out - both need standard output. Give --out a file.");
        }
        ExportOperation.write(options, System.out, output);
        if (System.out.checkError()) {
            throw new InputException("Standard output was closed or full before the export ended.");
        }
        return ExitCode.DONE;
    }
}
