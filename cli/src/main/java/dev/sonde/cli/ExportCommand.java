package dev.sonde.cli;

import dev.sonde.app.FileKinds;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Outputs;
import dev.sonde.mine.code.Flow;
import dev.sonde.mine.graph.GraphWriter;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.export.CollapsedExport;
import dev.sonde.profile.export.Csv;
import dev.sonde.profile.export.CsvExport;
import dev.sonde.profile.export.Export;
import dev.sonde.profile.export.MetricsExport;
import dev.sonde.profile.export.PprofExport;
import dev.sonde.profile.export.TraceExport;
import dev.sonde.profile.filter.Filter;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.scope.CodeScope;
import dev.sonde.report.text.Printable;
import dev.sonde.vertical.trace.Evaluation;
import dev.sonde.vertical.trace.LayeredRun;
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
    private String table = METHODS;

    @Mixin
    private FilterOptions filters;

    @Mixin
    private FlowOptions flow;

    @Mixin
    private IncludeOptions include;

    @Mixin
    private Output output;

    private final List<String> warnings = new ArrayList<>();

    private record Result(Path file, String to, List<String> warnings) {}

    @Override
    public Integer call() throws IOException {
        String to = format.strip().toLowerCase(Locale.ROOT);
        Outputs.Content content = content(to);
        if (out.toString().equals("-")) {
            if (output.isJson()) {
                throw new InputException("--json and --out - both need standard output. Give --out a file.");
            }
            content.writeTo(System.out);
            if (System.out.checkError()) {
                throw new InputException("Standard output was closed or full before the export ended.");
            }
            return ExitCode.DONE;
        }
        Outputs.requireReplaceable(out, kind(to), List.of(file));
        Outputs.replace(out, content);
        if (output.isJson()) {
            output.json(new Result(out, to, warnings));
        } else {
            output.step(Printable.line("Wrote " + out + "."));
        }
        return ExitCode.DONE;
    }

    private static Outputs.Kind kind(String to) {
        return switch (to) {
            case "pprof" -> FileKinds.PPROF;
            case "trace" -> FileKinds.TRACE;
            case "csv" -> FileKinds.CSV;
            case "collapsed" -> FileKinds.COLLAPSED;
            default -> FileKinds.GRAPHS;
        };
    }

    private Outputs.Content content(String to) {
        if (weight != null && !to.equals("collapsed")) {
            throw new InputException("--weight applies only to --to collapsed. Leave it out.");
        }
        if (!to.equals("graphs") && (flow.isGiven() || !include.packages().isEmpty())) {
            throw new InputException(
                    "--level, --similarity, --classpath and --include apply only to --to graphs. Leave them out.");
        }
        boolean ofMethods = table.equalsIgnoreCase(METHODS);
        if (!ofMethods && (!to.equals("csv") || !filters.words().isEmpty())) {
            throw new InputException("--table applies only to --to csv, and without filters. Leave one of them out.");
        }
        return switch (to) {
            case "pprof" -> stream -> convert(new PprofExport(), stream);
            case "trace" -> stream -> convert(new TraceExport(), stream);
            case "csv" ->
                ofMethods
                        ? stream -> convert(
                                new CsvExport(CodeScope.everything()
                                        .including(filters.selection().packages())::includes),
                                stream)
                        : stream -> writeTable(LayeredRun.read(file), stream);
            case "collapsed" -> stream -> convert(new CollapsedExport(weight), stream);
            case "graphs" -> this::writeGraphs;
            default ->
                throw new InputException("--to takes pprof, collapsed, trace, csv or graphs, not '" + format + "'.");
        };
    }

    private void warn(List<String> sentences) {
        warnings.addAll(sentences);
        sentences.forEach(warning -> output.warn(Printable.line(warning)));
    }

    private void writeGraphs(OutputStream stream) throws IOException {
        if (filters.selection().narrows()) {
            throw new InputException(
                    "Graphs are of the whole profile, so of the filters only --event applies to them.");
        }
        Flow graphs = flow.read(file, filters.selection().event(), include.packages());
        warn(graphs.warnings());
        GraphWriter.write(graphs.graphs(), stream);
    }

    private void convert(Export export, OutputStream stream) throws IOException {
        Filter filter = new Filter(filters.selection(), export);
        ProfileInfo info = Profiles.read(file, filter);
        warn(info.warnings());
        export.write(info, filter.finish(info, file.toString()), stream);
    }

    private void writeTable(LayeredRun run, OutputStream stream) throws IOException {
        warn(run.warnings());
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
