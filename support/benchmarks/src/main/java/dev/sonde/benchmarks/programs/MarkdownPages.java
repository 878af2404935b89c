package dev.sonde.benchmarks.programs;

import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** The ordinary work of most programs here: rendering a page of Markdown. */
final class MarkdownPages {
    private static final Parser PARSER = Parser.builder().build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder().build();
    private static final String PAGE =
            "## Notes\n\nThe new version is *faster*, and uses `less` memory. See [the manual](/manual).\n\n- tests\n- the **changelog**\n\n"
                    .repeat(12);

    private MarkdownPages() {}

    static String render() {
        return RENDERER.render(PARSER.parse(PAGE));
    }
}
