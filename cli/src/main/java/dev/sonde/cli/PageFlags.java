package dev.sonde.cli;

import dev.sonde.app.page.PageContent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The mixin that says what a page shows. */
final class PageFlags {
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

    @Option(
            names = "--accepted",
            paramLabel = "FILE",
            description = "The problems that are intended (default: sonde-accepted.txt, if it exists).")
    private @Nullable Path accepted;

    PageContent content() {
        Path usual = DiagnoseCommand.USUAL_ACCEPTED;
        return new PageContent(files, sources, accepted == null && Files.exists(usual) ? usual : accepted);
    }
}
