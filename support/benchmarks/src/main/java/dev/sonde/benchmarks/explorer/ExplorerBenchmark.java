package dev.sonde.benchmarks.explorer;

import dev.sonde.benchmarks.measure.Benchmark;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.benchmarks.measure.Chromium;
import dev.sonde.benchmarks.measure.Timing;
import dev.sonde.common.io.Outputs;
import dev.sonde.common.stats.Quantiles;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.chrome.ChromeDriver;

/** Opens the report of a large profile in fresh browsers, and zooms it. Times end when the frame has been painted. */
public final class ExplorerBenchmark implements Benchmark {
    private static final int BROWSERS = 7;
    private static final double OPEN_MILLIS = 2000;
    private static final double ZOOM_MILLIS = 100;
    private static final double REPORT_BYTES = 10e6;

    /** Runs before the page's own scripts, and notes the time since navigation began. */
    private static final String WATCH_OPENING = """
            window.opened = new Promise((resolve) => {
              const look = () => document.querySelector('.flame canvas')?.dataset.zoomed
                  ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
              requestAnimationFrame(look);
            });""";

    /** Clicks at a share of the width in a row, and gives the time until the next frame, or -1 if no box is there. */
    private static final String CLICK = """
            const [share, row, done] = arguments;
            const canvas = document.querySelector('.flame canvas');
            const { left, top, width } = canvas.getBoundingClientRect();
            const [before, start] = [location.hash, performance.now()];
            canvas.dispatchEvent(new MouseEvent('click', { clientX: left + share * width, clientY: top + 20 * row + 9 }));
            requestAnimationFrame(() => setTimeout(() => done(location.hash === before ? -1 : performance.now() - start)));""";

    private static final String RESET = """
            const [done, start] = [arguments[0], performance.now()];
            document.getElementById('reset').click();
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));""";

    @Override
    public String usage() {
        return "- opening and zooming a simulated profile of a million samples in Chromium, and its report's size";
    }

    @Override
    public boolean run(Checkout checkout, List<String> arguments, PrintStream out) throws Exception {
        Chromium chromium = Chromium.find()
                .orElseThrow(() -> new IllegalStateException("chromium and chromedriver must be on the PATH."));
        Path folder = checkout.cache("explorer");
        Path profile = folder.resolve("large.sonde");
        Path report = folder.resolve("large.html");
        if (!Files.exists(profile)) {
            Outputs.replace(profile, new LargeProfile()::writeTo);
        }
        Timing written = Timing.of(
                Checkout.java("-jar", checkout.sondeJar(), "report", profile, "--out", report), folder.resolve("log"));

        List<Double> opens = new ArrayList<>();
        List<Double> zooms = new ArrayList<>();
        for (int i = 0; i < BROWSERS; i++) {
            ChromeDriver browser = chromium.start(false);
            try {
                browser.executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", WATCH_OPENING));
                // The first document is the problems, which have no stacks to unpack.
                browser.get(report.toUri() + "#doc=1");
                opens.add(millis(browser.executeAsyncScript("window.opened.then(arguments[0]);")));
                zoom(browser, zooms);
            } finally {
                browser.quit();
            }
        }
        long bytes = Files.size(report);
        out.printf(Locale.ROOT, "%,d samples in %,d stacks (simulated)%n", LargeProfile.SAMPLES, LargeProfile.STACKS);
        out.printf(Locale.ROOT, "report: %.1f MB, written in %.1f s%n", bytes / 1e6, written.wallSeconds());
        out.println("open: " + spread(opens));
        out.println("zoom: " + spread(zooms));
        return bytes < REPORT_BYTES
                && Quantiles.median(opens, one -> one) <= OPEN_MILLIS
                && Quantiles.of(zooms, one -> one, 0.95) <= ZOOM_MILLIS;
    }

    /** Goes in twice and back out, at places across the graph. */
    private static void zoom(ChromeDriver browser, List<Double> zooms) {
        for (double share : new double[] {0.05, 0.25, 0.45, 0.65, 0.85}) {
            for (int row : new int[] {10, 16}) {
                double took = millis(browser.executeAsyncScript(CLICK, share, row));
                if (took >= 0) {
                    zooms.add(took);
                }
            }
            zooms.add(millis(browser.executeAsyncScript(RESET)));
        }
    }

    private static double millis(@Nullable Object result) {
        return ((Number) Objects.requireNonNull(result)).doubleValue();
    }

    private static String spread(List<Double> millis) {
        return String.format(
                Locale.ROOT,
                "median %.0f ms, 95th percentile %.0f ms, from %.0f to %.0f ms over %d",
                Quantiles.median(millis, one -> one),
                Quantiles.of(millis, one -> one, 0.95),
                Quantiles.of(millis, one -> one, 0),
                Quantiles.of(millis, one -> one, 1),
                millis.size());
    }
}
