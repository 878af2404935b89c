package dev.sonde.cli;

import dev.sonde.app.page.ViewOperation;
import dev.sonde.report.page.PageServer;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "view",
        description = "Open results in the browser, and serve them on loopback until Ctrl-C.",
        footer = {"", "Example:", "  sonde view run.sonde found/ --sources src/main/java"})
final class ViewCommand implements Callable<Integer> {
    @Mixin
    private PageFlags pages;

    @Option(names = "--port", paramLabel = "N", description = "The port on 127.0.0.1 (default: a free one).")
    private int port;

    @Option(names = "--no-open", description = "Only print the address.")
    private boolean noOpen;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws InterruptedException {

        try (PageServer server = ViewOperation.run(pages.content(), port, output);
                Interrupt interrupt = Interrupt.listen()) {
            output.address(server.url());
            output.step("Serving until Ctrl-C.");
            if (!noOpen) {
                browse(server.oneTimeUrl());
            }
            interrupt.await();
        }
        return ExitCode.DONE;
    }

    /** Not without a display, where xdg-open would start a text browser in this terminal. */
    private void browse(URI url) {
        boolean mac = System.getProperty("os.name").startsWith("Mac");
        if (mac || System.getenv("DISPLAY") != null || System.getenv("WAYLAND_DISPLAY") != null) {
            try {
                new ProcessBuilder(mac ? "open" : "xdg-open", url.toString())
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start();
            } catch (IOException e) {
                output.warn("No browser could be started (" + e.getMessage() + "). Open the address yourself.");
            }
        }
    }
}
