package dev.sonde.benchmarks.diff;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * The workload: a crawler's indexer on jsoup. The regression is that {@link #fingerprint} reads more characters.
 * Arguments are the seconds to run and those characters. It prints the time of {@code fingerprint} as a fraction of all
 * other time, over the second half of the run. All times are the thread's CPU time, which other processes do not add to.
 */
public final class Indexer {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final List<String> WORDS =
            List.of("the quick order ships from our store within two days and returns are free".split(" ", -1));

    private final int fingerprintChars;
    private long fingerprintNanos;
    private long checksum;

    private Indexer(int fingerprintChars) {
        this.fingerprintChars = fingerprintChars;
    }

    public static void main(String[] args) {
        long halfNanos = Long.parseLong(args[0]) * 500_000_000;
        Indexer indexer = new Indexer(Integer.parseInt(args[1]));
        Random random = new Random(1);
        List<String> pages = IntStream.range(0, 20).mapToObj(i -> page(random)).toList();
        indexer.indexFor(pages, halfNanos);
        System.out.println(indexer.indexFor(pages, halfNanos) + " " + indexer.checksum);
    }

    private double indexFor(List<String> pages, long nanos) {
        fingerprintNanos = 0;
        long start = THREADS.getCurrentThreadCpuTime();
        for (int i = 0; THREADS.getCurrentThreadCpuTime() - start < nanos; i++) {
            index(pages.get(i % pages.size()));
        }
        return (double) fingerprintNanos / (double) (THREADS.getCurrentThreadCpuTime() - start - fingerprintNanos);
    }

    void index(String page) {
        Document document = Jsoup.parse(page, "http://localhost/");
        Map<String, String> links = new HashMap<>();
        for (Element link : document.select("div.item > h2 a[href]")) {
            links.put(link.absUrl("href"), link.text().toLowerCase(Locale.ROOT));
        }
        document.select("ul li:last-child").remove();
        checksum +=
                links.size() + document.text().length() + document.outerHtml().length();
        long start = THREADS.getCurrentThreadCpuTime();
        checksum += fingerprint(page);
        fingerprintNanos += THREADS.getCurrentThreadCpuTime() - start;
    }

    private long fingerprint(String page) {
        long hash = 0;
        for (int i = 0; i < fingerprintChars; i++) {
            hash = (hash ^ page.charAt(i % page.length())) * 0x100000001b3L;
        }
        return hash;
    }

    private static String page(Random random) {
        StringBuilder page = new StringBuilder("<!DOCTYPE html><html><head><title>Shop</title></head><body>");
        for (int item = 20 + random.nextInt(40); item > 0; item--) {
            page.append("<div class=\"item\"><h2><a href=\"/items/%d\">%s</a></h2>".formatted(item, words(random, 3)))
                    .append("<p>%s &amp; <b>%s</b></p>".formatted(words(random, 20), words(random, 2)))
                    .append("<ul><li>%s</li><li>%s</li></ul></div>\n".formatted(words(random, 3), words(random, 4)));
        }
        return page.append("</body></html>").toString();
    }

    private static String words(Random random, int count) {
        return random.ints(count, 0, WORDS.size()).mapToObj(WORDS::get).collect(Collectors.joining(" "));
    }
}
