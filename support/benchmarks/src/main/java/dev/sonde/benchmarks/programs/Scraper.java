package dev.sonde.benchmarks.programs;

import org.jsoup.Jsoup;

/** Parses a page with jsoup and selects from it. Its only fault is that it starts cold. */
final class Scraper implements Program {
    private static final String PAGE =
            "<div class=item><h2>Desk</h2><p>Oak, <b>120 cm</b> &amp; more.<table><tr><td><a href='/desk?id=7'>Buy</a></table></div>"
                    .repeat(25);

    @Override
    public void operation(boolean faulty) {
        if (Jsoup.parse(PAGE).select("div.item td > a[href]").outerHtml().isEmpty()) {
            throw new IllegalStateException("no link was found");
        }
    }
}
