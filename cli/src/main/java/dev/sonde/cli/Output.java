package dev.sonde.cli;

import dev.sonde.app.Progress;
import dev.sonde.report.Answer;
import dev.sonde.report.json.JsonStream;
import dev.sonde.report.json.ResultJson;
import dev.sonde.report.text.Printable;
import java.io.PrintWriter;
import java.net.URI;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * The mixin through which commands print: results to standard output, all else to standard error. Control characters
 * other than line feed and tab are spelled out; {@link Printable#line} keeps a foreign value on one line as well.
 */
final class Output implements Progress {
    private static final String CLEAR_LINE = "\r\033[K";
    private static final long STATUS_INTERVAL_NANOS = 100_000_000;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--json", description = "Print the result as one JSON object.")
    private boolean json;

    @Option(names = "--verbose", description = "Say more, and show the stack trace of an error.")
    private boolean verbose;

    private boolean statusShown;
    private long statusNanos;

    boolean isJson() {
        return json;
    }

    @Override
    public boolean isVerbose() {
        return verbose;
    }

    /** A line of the result. Under --json it goes to standard error, so that standard output stays one object. */
    void line(String text) {
        print(json ? command.commandLine().getErr() : command.commandLine().getOut(), text);
    }

    @Override
    public void step(String text) {
        print(command.commandLine().getErr(), text);
    }

    /** A line that the next output replaces. It is shown only on a terminal, and ten times a second at most. */
    @Override
    public synchronized void status(String text) {
        long now = System.nanoTime();
        if (Ansi.AUTO.enabled() && (!statusShown || now - statusNanos > STATUS_INTERVAL_NANOS)) {
            PrintWriter err = command.commandLine().getErr();
            err.print(CLEAR_LINE + Printable.line(text));
            err.flush();
            statusShown = true;
            statusNanos = now;
        }
    }

    private synchronized void clearStatus() {
        if (statusShown) {
            command.commandLine().getErr().print(CLEAR_LINE);
            command.commandLine().getErr().flush();
            statusShown = false;
        }
    }

    /** Progress that only --verbose shows. */
    @Override
    public void detail(String text) {
        if (verbose) {
            step(text);
        }
    }

    @Override
    public void warn(String text) {
        step("warning: " + Printable.line(text));
    }

    @Override
    public boolean stopRequested() {
        return Interrupt.pending();
    }

    @Override
    public Stoppable stoppable() {
        return Interrupt.listen(this);
    }

    /** Prints the answer's details as JSON, or else its text. Its warnings came while the operation ran. */
    <D> void print(Answer<D> answer, TextRenderer<D> text) {
        if (json) {
            json(answer.details());
        } else {
            text.lines(answer, verbose).forEach(this::line);
        }
    }

    /** For an answer whose text is its headline. */
    void print(Answer<?> answer) {
        print(answer, (shown, verbose) -> List.of(Printable.line(shown.headline())));
    }

    /** For an answer that only says that something was done. That is no result, so its text goes to standard error. */
    void confirm(Answer<?> answer) {
        if (json) {
            json(answer.details());
        } else {
            step(Printable.line(answer.headline()));
        }
    }

    /** Where a server that has just started listens. */
    void address(URI url) {
        print(Answer.of(url.toString(), Map.of("url", url.toString())));
    }

    /** Prints a record or map as one object that starts with {@code "format": 1}. */
    void json(Object result) {
        clearStatus();
        PrintWriter out = command.commandLine().getOut();
        out.println(ResultJson.of(result));
        out.flush();
    }

    /** The same for a result that is too large to hold as text. */
    void streamJson(Object result) {
        clearStatus();
        PrintWriter out = command.commandLine().getOut();
        JsonStream.write(result, out);
        out.println();
        out.flush();
    }

    private void print(PrintWriter writer, String text) {
        clearStatus();
        writer.println(Printable.lines(text));
        writer.flush();
    }

    /** Renders one kind of answer for a terminal. */
    interface TextRenderer<D> {
        /**
         * The lines to print, without their line ends.
         *
         * @param verbose whether to list everything, and to shorten nothing
         */
        List<String> lines(Answer<D> answer, boolean verbose);
    }
}
