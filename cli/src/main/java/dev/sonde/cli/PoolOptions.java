package dev.sonde.cli;

import dev.sonde.http.request.ReadRequests;
import dev.sonde.http.request.RequestFile;
import dev.sonde.http.request.RequestFiles;
import dev.sonde.http.traffic.Pool;
import dev.sonde.report.text.Printable;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** The mixin of a search that says what it takes from its request files. */
final class PoolOptions {
    @Option(
            names = "--keep-assets",
            description = "Also search style sheets, scripts, images and fonts, which are otherwise left out.")
    private boolean keepAssets;

    /** Reads the files, and warns wherever a reader had to choose a value. */
    static RequestFile read(List<Path> files, Output output) {
        List<ReadRequests> readings = RequestFiles.survey(files);
        readings.stream()
                .filter(reading -> !reading.listed().isEmpty())
                .forEach(reading ->
                        reading.notes().forEach(note -> output.warn(Printable.line(reading.file() + ": " + note))));
        return RequestFiles.join(readings);
    }

    Pool narrow(Pool pool) {
        return keepAssets ? pool : pool.withoutAssets();
    }
}
