package subjects;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Random;
import org.jsoup.Jsoup;

/** Parses an ordinary page of 12 KB for the given seconds of CPU time, so that a busy machine costs no samples. */
public final class ParsePages {
    private static final int PAGE_CHARS = 12_000;
    private static final String[] WORDS =
            "the quick order ships from our store within two days and returns are free for every member".split(" ");

    private ParsePages() {}

    public static void main(String[] args) {
        String page = page(new Random(1));
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long end = Duration.ofSeconds(Long.parseLong(args[0])).toNanos();
        long nodes = 0;
        while (threads.getCurrentThreadCpuTime() < end) {
            nodes += parse(page);
        }
        System.out.println(nodes);
    }

    static int parse(String page) {
        return Jsoup.parse(page).body().childNodeSize();
    }

    private static String page(Random random) {
        StringBuilder page = new StringBuilder("<!DOCTYPE html><html><head><title>Shop</title></head><body>\n");
        for (int item = 0; page.length() < PAGE_CHARS; item++) {
            page.append("<div class=\"item\" id=\"item-%d\">\n<h2><a href=\"/items/%d\">%s</a></h2>\n"
                            .formatted(item, item, words(random, 3)))
                    .append("<p>%s <b>%s</b> %s.</p>\n"
                            .formatted(words(random, 15), words(random, 2), words(random, 8)))
                    .append("<ul><li>%s</li><li>%s</li></ul>\n</div>\n".formatted(words(random, 3), words(random, 4)));
        }
        return page.append("</body></html>").toString();
    }

    private static String words(Random random, int count) {
        return String.join(
                " ", random.ints(count, 0, WORDS.length).mapToObj(i -> WORDS[i]).toList());
    }
}
