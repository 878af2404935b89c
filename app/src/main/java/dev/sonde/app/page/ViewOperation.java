package dev.sonde.app.page;

import dev.sonde.app.Progress;
import dev.sonde.report.page.PageServer;

/** Serves a page on loopback. */
public final class ViewOperation {

    /** What to show, and the port; 0 takes a free one. */
    public record Options(PageContent content, int port) {}

    private ViewOperation() {}

    /** The server runs until the caller closes it. */
    public static PageServer run(Options options, Progress progress) {
        return new PageServer(options.content.html(progress), options.port);
    }
}
