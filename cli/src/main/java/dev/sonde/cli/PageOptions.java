package dev.sonde.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.report.page.Documents;
import dev.sonde.report.page.Page;
import dev.sonde.report.page.Sources;
import dev.sonde.report.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The mixin that says what a page shows. */
final class PageOptions {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "A profile of any format, a search's folder, or the saved JSON of search or diff.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--sources",
            paramLabel = "PATH",
            description = "A source folder or jar, whose sampled files go into the page. May be repeated.")
    private List<Path> sources = new ArrayList<>();

    List<Path> files() {
        return files;
    }

    byte[] page(Output output) {
        try (Sources opened = new Sources(sources)) {
            List<ObjectNode> documents = new ArrayList<>();
            for (Path file : files) {
                output.detail("Reading " + Printable.line(file.toString()));
                ObjectNode document = Documents.open(file, opened);
                document.path("warnings").forEach(warning -> output.warn(Printable.line(warning.asText())));
                documents.add(document);
            }
            List<ObjectNode> all = new ArrayList<>(Documents.withLayers(files, documents));
            all.addAll(Documents.patterns(files, documents, opened));
            return Page.of(all);
        }
    }
}
