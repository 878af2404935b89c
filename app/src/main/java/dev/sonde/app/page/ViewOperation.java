package dev.sonde.app.page;

import dev.sonde.app.Progress;
import dev.sonde.report.page.PageServer;

/** Serves a page on loopback. */
public final class ViewOperation {

    private ViewOperation() {}

    /** The server runs until the caller closes it. Port 0 takes a free one. */
    public static PageServer run(PageContent content, int port, Progress progress) {
        return new PageServer(content.html(progress), port);
    }
}
