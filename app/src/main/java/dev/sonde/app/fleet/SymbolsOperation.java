package dev.sonde.app.fleet;

import dev.sonde.app.Progress;
import dev.sonde.app.Secret;
import dev.sonde.common.Amounts;
import dev.sonde.common.InputException;
import dev.sonde.fleet.server.CollectorClient;
import dev.sonde.fleet.symbols.CodeTables;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Method;
import dev.sonde.report.Answer;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Gives a collector a release's code table, which names the hashes that agents with a key send. */
public final class SymbolsOperation {

    /**
     * What to send.
     *
     * @param paths the release's jars, wars or folders
     * @param keyFile holds the agents' key; without it, the variable SONDE_KEY does, if there is a key
     */
    public record Options(
            CollectorAddress collector,
            String app,
            String release,
            List<Path> paths,
            @Nullable Path keyFile,
            List<String> includes) {}

    /** What was sent, and the files that could not be read. */
    public record Result(int classes, long methods, boolean keyed, List<String> unreadable) {}

    private SymbolsOperation() {}

    public static Answer<Result> run(Options options, Progress progress) throws IOException {
        String key = Secret.read(options.keyFile, "SONDE_KEY");
        if (!key.isEmpty() && key.length() < CodeHash.MIN_KEY_CHARS) {
            throw new InputException("The key has fewer than " + CodeHash.MIN_KEY_CHARS
                    + " characters, which agents refuse. Give the agents' key.");
        }
        CollectorClient client = options.collector.client(progress);
        CodeScope probed = CodeScope.everything().including(options.includes);
        CodeTables tables = new CodeTables(new CodeHash(key), owner -> probed.includes(new Method(owner, "", "")));
        for (Path path : options.paths) {
            tables.add(path);
        }
        for (FleetWire.CodeTable part : tables.parts(options.app, options.release)) {
            client.send(part);
        }
        Result result = new Result(tables.classes(), tables.methods(), !key.isEmpty(), tables.unreadable());
        List<String> warnings = result.unreadable.stream()
                .limit(1)
                .map(first ->
                        Amounts.plural(result.unreadable.size(), "file") + " could not be read, such as " + first + ".")
                .toList();
        warnings.forEach(progress::warn);
        String headline = String.format(
                Locale.ROOT,
                "The collector has the names of %,d methods in %,d classes, %s.",
                result.methods,
                result.classes,
                result.keyed ? "for agents with this key" : "for agents without a key");
        return Answer.of(headline, result, warnings);
    }
}
