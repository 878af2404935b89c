package dev.sonde.cli;

import dev.sonde.core.InputException;
import dev.sonde.core.export.CollapsedExport;
import dev.sonde.core.export.Csv;
import dev.sonde.core.export.CsvExport;
import dev.sonde.core.export.Export;
import dev.sonde.core.export.MetricsExport;
import dev.sonde.core.export.PprofExport;
import dev.sonde.core.export.TraceExport;
import dev.sonde.core.filter.Filter;
import dev.sonde.core.format.Profiles;
import dev.sonde.core.io.Outputs;
import dev.sonde.core.profile.ProfileInfo;
import dev.sonde.vertical.trace.Evaluation;
import dev.sonde.vertical.trace.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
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
    private static final String METHODS = "methods";

    @Parameters(paramLabel = "FILE", description = "A .sonde, JFR, pprof, collapsed or perf script file.")
    private Path file;

    @Option(names = "--to", required = true, paramLabel = "FORMAT", description = "pprof, collapsed, trace or csv.")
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
    private String table = METHODS;

    @Mixin
    private FilterOptions filters;

    @Mixin
    private Output output;

    private final List<String> warnings = new ArrayList<>();

    private record Result(Path file, String to, List<String> warnings) {}

    @Override
    public Integer call() throws IOException {
        String to = format.strip().toLowerCase(Locale.ROOT);
        Export export = exportTo(to);
        if (out.toString().equals("-")) {
            if (output.isJson()) {
                throw new InputException("--json and --out - both need standard output. Give --out a file.");
            }
            convert(export, System.out);
            if (System.out.checkError()) {
                throw new InputException("Standard output was closed or full before the export ended.");
            }
            return ExitCode.DONE;
        }
        Outputs.requireApart(out, List.of(file));
        Outputs.replace(out, stream -> convert(export, stream));
        if (output.isJson()) {
            output.json(new Result(out, to, warnings));
        } else {
            output.progress(Printable.line("Wrote " + out + "."));
        }
        return ExitCode.DONE;
    }

    private Export exportTo(String to) {
        if (weight != null && !to.equals("collapsed")) {
            throw new InputException("--weight applies only to --to collapsed. Leave it out.");
        }
        if (!table.equals(METHODS) && (!to.equals("csv") || !filters.words().isEmpty())) {
            throw new InputException("--table applies only to --to csv, and without filters. Leave one of them out.");
        }
        return switch (to) {
            case "pprof" -> new PprofExport();
            case "trace" -> new TraceExport();
            case "csv" -> new CsvExport(filters.selection()::includes);
            case "collapsed" -> new CollapsedExport(weight);
            case "graphs" ->
                throw new InputException(
                        "This version of Sonde cannot write flow graphs. --to takes pprof, collapsed, trace or csv.");
            default -> throw new InputException("--to takes pprof, collapsed, trace or csv, not '" + format + "'.");
        };
    }

    private void convert(Export export, OutputStream stream) throws IOException {
        if (!table.equals(METHODS)) {
            writeTable(Run.read(file), stream);
            return;
        }
        Filter filter = new Filter(filters.selection(), export);
        ProfileInfo info = Profiles.read(file, filter);
        warnings.addAll(info.warnings());
        warnings.forEach(warning -> output.warn(Printable.line(warning)));
        export.write(info, filter.finish(info, file.toString()), stream);
    }

    private void writeTable(Run run, OutputStream stream) throws IOException {
        warnings.addAll(run.warnings());
        warnings.forEach(warning -> output.warn(Printable.line(warning)));
        Evaluation evaluation = run.evaluation();
        if (table.equalsIgnoreCase("metrics")) {
            MetricsExport.csv(run.timeline(), stream);
        } else if (evaluation == null) {
            throw new InputException(file + " was recorded without --spec, so --table takes only methods or metrics.");
        } else {
            Csv csv = new Csv(stream);
            for (Iterator<List<Object>> rows = evaluation.instances(table).iterator(); rows.hasNext(); ) {
                csv.row(rows.next());
            }
            csv.finish();
        }
    }
}
