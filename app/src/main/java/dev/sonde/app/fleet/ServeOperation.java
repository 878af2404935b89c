package dev.sonde.app.fleet;

import dev.sonde.app.Progress;
import dev.sonde.fleet.server.Access;
import dev.sonde.fleet.server.Collector;
import dev.sonde.fleet.store.StoreOptions;
import dev.sonde.report.page.FleetPage;
import dev.sonde.report.text.Printable;
import java.io.IOException;

/** Starts a collector, with its pages. */
public final class ServeOperation {

    private ServeOperation() {}

    /** The collector runs until the caller closes it, and tells {@code progress} what it finds until then. */
    public static Collector run(StoreOptions store, Access access, Progress progress) throws IOException {
        return new Collector(
                store, access, new FleetPage(), notice -> progress.step(Printable.line(notice)), progress::warn);
    }
}
