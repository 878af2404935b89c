package com.example.problems;

import java.time.Duration;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.safety.Cleaner;
import org.jsoup.safety.Safelist;

/** Cleans an article's HTML with jsoup, and takes requests while it is cold. The twin rehearses before it listens. */
public final class ArticlePreviews {
    private static final Duration REHEARSAL = Duration.ofMillis(4500);
    private static final String SECTION =
            "<h2>Care</h2><p onclick='x()'>Oil the <b>oak</b> twice a year &amp; keep it dry."
                    + "<ul><li><a href='https://example.com/oil?size=1'>Oil</a><li><i>Cloth</i></ul><script>track()</script>"
                    + "<table><tr><td>120 cm<td><img src='https://example.com/desk.png'></table>";

    record Preview(List<String> headings, int links, String html) {}

    private ArticlePreviews() {}

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        long start = System.nanoTime();
        for (int i = 0; launch.mended() && System.nanoTime() - start < REHEARSAL.toNanos(); i++) {
            Servers.JSON.writeValueAsBytes(preview(i));
        }
        Servers.jdk(launch, "/articles", ArticlePreviews::preview);
        Launch.ready();
    }

    private static Preview preview(int article) {
        Document written = Jsoup.parse("<h1>Article " + article + "</h1>" + SECTION.repeat(25));
        Document clean = new Cleaner(Safelist.relaxed()).clean(written);
        return new Preview(
                clean.select("h1, h2").eachText(),
                clean.select("li > a[href]").size(),
                clean.body().html());
    }
}
