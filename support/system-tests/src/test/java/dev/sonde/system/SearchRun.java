package dev.sonde.system;

import dev.sonde.examples.Loopback;
import dev.sonde.examples.RequestList;
import dev.sonde.system.harness.Jdks;
import dev.sonde.system.harness.Sonde;
import dev.sonde.system.harness.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Builds a short {@code sonde search --json}. Each has its own folder for the requests and the results. */
final class SearchRun {
    private final Path folder;
    private final int port;
    private final Map<String, String> options = new LinkedHashMap<>();
    private final List<String> switches = new ArrayList<>(List.of("--keep-values"));

    SearchRun(Path parent) throws IOException {
        this(parent, Loopback.freePort());
    }

    SearchRun(Path parent, int port) throws IOException {
        this.folder = Files.createTempDirectory(parent, "search");
        this.port = port;
        with("--url", Loopback.origin(port)).with("--out", out()).with("--seed", 1);
        with("--population", 8).with("--generations", 3).with("--length", 3);
        // The generations or the requests end a search. The time only keeps one that hangs from holding up the others.
        with("--max-requests", 1500).with("--time", "2m");
    }

    int port() {
        return port;
    }

    Path out() {
        return folder.resolve("out");
    }

    SearchRun with(String option, Object value) {
        options.put(option, value.toString());
        return this;
    }

    SearchRun with(String flag) {
        switches.add(flag);
        return this;
    }

    SearchRun changingValues() {
        switches.remove("--keep-values");
        return this;
    }

    /** Searches these requests among a dozen quick ones. */
    SearchRun amongQuick(String... targets) throws IOException {
        List<String> pool = new ArrayList<>(numbered("/quick?i=", 12));
        pool.addAll(pool.size() / 2, List.of(targets));
        return among(pool);
    }

    SearchRun among(List<String> targets) throws IOException {
        RequestList pool = new RequestList(Loopback.origin(port));
        targets.forEach(pool::get);
        return with("--requests", pool.write(folder.resolve("requests.http")));
    }

    static List<String> numbered(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
    }

    SearchResult launch(Subject subject) throws IOException, InterruptedException {
        return launch(subject.command(Jdks.java(), port));
    }

    SearchResult launch(List<String> command) throws IOException, InterruptedException {
        return SearchResult.of(Sonde.run(arguments(command)).expectExit(0));
    }

    SearchResult attach(long pid) throws IOException, InterruptedException {
        return SearchResult.of(Sonde.run(with("--pid", pid).arguments()).expectExit(0));
    }

    List<String> arguments(List<String> command) {
        List<String> arguments = arguments();
        arguments.add("--");
        arguments.addAll(command);
        return arguments;
    }

    List<String> arguments() {
        List<String> arguments = new ArrayList<>(List.of("search", "--json"));
        options.forEach((option, value) -> arguments.addAll(List.of(option, value)));
        arguments.addAll(switches);
        return arguments;
    }
}
