package dev.sonde.app.profile;

import dev.sonde.app.FileKinds;
import dev.sonde.app.Progress;
import dev.sonde.common.InputException;
import dev.sonde.common.io.Outputs;
import dev.sonde.mine.code.Flow;
import dev.sonde.mine.graph.GraphWriter;
import dev.sonde.profile.CodeScope;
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
import dev.sonde.report.Answer;
import dev.sonde.vertical.trace.Evaluation;
import dev.sonde.vertical.trace.LayeredRun;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes a profile in another tool's format. */
public final class ExportOperation {

    /** The table that a CSV file holds by default. */
    public static final String METHODS = "methods";

    /**
     * What to write.
     *
     * @param format pprof, collapsed, trace, csv or graphs
     * @param weight what collapsed stacks count; null for what suits the input
     * @param table what a CSV file holds: methods, metrics, or an event or interval of the specification
     */
    public record Options(
            Path file,
            ProfileFilter filter,
            String format,
            Path out,
            CollapsedExport.@Nullable Measure weight,
            String table,
            FlowSettings flow) {}

    /** The file that was written, and its format. */
    public record Result(Path file, String to, List<String> warnings) {}

    private final Options options;
    private final Progress progress;
    private final String to;
    private final List<String> warnings = new ArrayList<>();

    private ExportOperation(Options options, Progress progress) {
        this.options = options;
        this.progress = progress;
        to = options.format.strip().toLowerCase(Locale.ROOT);
    }

    public static Answer<Result> run(Options options, Progress progress) {
        ExportOperation export = new ExportOperation(options, progress);
        Outputs.Content content = export.content();
        Outputs.requireReplaceable(options.out, kind(export.to), List.of(options.file));
        Outputs.replace(options.out, content);
        return Answer.of(
                "Wrote " + options.out + ".", new Result(options.out, export.to, export.warnings), export.warnings);
    }

    /** The same into a stream, in place of {@code options.out}. */
    public static void write(Options options, OutputStream stream, Progress progress) throws IOException {
        new ExportOperation(options, progress).content().writeTo(stream);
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

    private Outputs.Content content() {
        if (options.weight != null && !to.equals("collapsed")) {
            throw new InputException("--weight applies only to --to collapsed. Leave it out.");
        }
        if (!to.equals("graphs") && options.flow.isGiven()) {
            throw new InputException(
                    "--level, --similarity, --classpath and --include apply only to --to graphs. Leave them out.");
        }
        boolean ofMethods = options.table.equalsIgnoreCase(METHODS);
        if (!ofMethods && (!to.equals("csv") || !options.filter.words().isEmpty())) {
            throw new InputException("--table applies only to --to csv, and without filters. Leave one of them out.");
        }
        return switch (to) {
            case "pprof" -> stream -> convert(new PprofExport(), stream);
            case "trace" -> stream -> convert(new TraceExport(), stream);
            case "csv" ->
                ofMethods
                        ? stream -> convert(
                                new CsvExport(CodeScope.everything()
                                        .including(options.filter.selection().packages())::includes),
                                stream)
                        : stream -> writeTable(LayeredRun.read(options.file), stream);
            case "collapsed" -> stream -> convert(new CollapsedExport(options.weight), stream);
            case "graphs" -> this::writeGraphs;
            default ->
                throw new InputException(
                        "--to takes pprof, collapsed, trace, csv or graphs, not '" + options.format + "'.");
        };
    }

    private void warn(List<String> sentences) {
        warnings.addAll(sentences);
        sentences.forEach(progress::warn);
    }

    private void writeGraphs(OutputStream stream) throws IOException {
        if (options.filter.selection().narrows()) {
            throw new InputException(
                    "Graphs are of the whole profile, so of the filters only --event applies to them.");
        }
        Flow graphs = options.flow.read(options.file, options.filter.selection().event());
        warn(graphs.warnings());
        GraphWriter.write(graphs.graphs(), stream);
    }

    private void convert(Export export, OutputStream stream) throws IOException {
        Filter filter = new Filter(options.filter.selection(), export);
        ProfileInfo info = Profiles.read(options.file, filter);
        warn(info.warnings());
        export.write(info, filter.finish(info, options.file.toString()), stream);
    }

    private void writeTable(LayeredRun run, OutputStream stream) throws IOException {
        warn(run.warnings());
        Evaluation evaluation = run.evaluation();
        if (options.table.equalsIgnoreCase("metrics")) {
            MetricsExport.csv(run.timeline(), stream);
        } else if (evaluation == null) {
            throw new InputException(
                    options.file + " was recorded without --spec, so --table takes only methods or metrics.");
        } else {
            Csv csv = new Csv(stream);
            for (Iterator<List<Object>> rows =
                            evaluation.instances(options.table).iterator();
                    rows.hasNext(); ) {
                csv.row(rows.next());
            }
            csv.finish();
        }
    }
}
