package com.example.problems;

import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.safety.Cleaner;
import org.jsoup.safety.Safelist;

/** Cleans an article's HTML with jsoup, and takes requests while it is cold. The twin first sends itself some. */
public final class ArticlePreviews {
    private static final int REHEARSALS = 2500;
    private static final String SECTION =
            "<h2>Care</h2><p onclick='x()'>Oil the <b>oak</b> twice a year &amp; keep it dry."
                    + "<ul><li><a href='https://example.com/oil?size=1'>Oil</a><li><i>Cloth</i></ul><script>track()</script>"
                    + "<table><tr><td>120 cm<td><img src='https://example.com/desk.png'></table>";

    record Preview(List<String> headings, int links, String html) {}

    private ArticlePreviews() {}

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.jdk(launch, "/articles", ArticlePreviews::preview);
        for (int i = 0; launch.mended() && i < REHEARSALS; i++) {
            URI own = URI.create("http://" + Launch.HOST + ":" + launch.port() + "/articles/" + i);
            try (InputStream answer = own.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
                answer.readAllBytes();
            }
        }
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
