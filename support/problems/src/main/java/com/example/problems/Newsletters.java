package com.example.problems;

import freemarker.template.Configuration;
import freemarker.template.Template;
import freemarker.template.TemplateException;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/**
 * Renders Markdown into a FreeMarker template, and takes requests while it is cold. The twin rehearses before it
 * listens.
 */
public final class Newsletters {
    private static final Duration REHEARSAL = Duration.ofSeconds(4);
    private static final String STORY = """
            ## New *this* week

            The **oak** desk is [back](https://example.com/desk) &amp; `cheap`.

            > Sturdy.

            1. Order
            2. Unpack
               - with care
            """;
    private static final String LAYOUT =
            "<h1>Issue ${issue?c}</h1><#list stories as story><div class='${story?item_parity}'>${story}"
                    + "<p>${(story?length / 9.0)?string('0.0')} s, ${'read on'?capitalize}</div></#list>";

    private final Parser markdown = Parser.builder().build();
    private final HtmlRenderer html = HtmlRenderer.builder().build();
    private final Template layout = new Template("issue", LAYOUT, new Configuration(Configuration.VERSION_2_3_34));

    private Newsletters() throws IOException {}

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        long start = System.nanoTime();
        Newsletters newsletters = new Newsletters();
        for (int i = 0; launch.mended() && System.nanoTime() - start < REHEARSAL.toNanos(); i++) {
            Servers.JSON.writeValueAsBytes(newsletters.render(i));
        }
        Servers.undertow(launch, "/newsletters", newsletters::render);
        Launch.ready();
    }

    private String render(int issue) throws IOException, TemplateException {
        List<String> stories = IntStream.range(0, 40)
                .mapToObj(i -> html.render(markdown.parse(STORY + "\nStory " + i)))
                .toList();
        StringWriter page = new StringWriter();
        layout.process(Map.of("issue", issue, "stories", stories), page);
        return page.toString();
    }
}
