package dev.sonde.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One HTML file with the documents, the front end and its libraries. Modules are data URLs in an import map, so they
 * stay modules without a bundler, and the page's own policy forbids it any request.
 */
public final class Page {
    private static final String OWN = "sonde/";
    private static final String WEBJARS = "/META-INF/resources/webjars/";
    private static final String PREACT = WEBJARS + "preact/10.28.0/";
    private static final String UPLOT = WEBJARS + "uplot/1.6.30/";
    private static final Map<String, String> LIBRARIES = Map.of(
            "preact", PREACT + "dist/preact.module.js",
            "preact/hooks", PREACT + "hooks/dist/hooks.module.js",
            "uplot", UPLOT + "dist/uPlot.esm.js");

    private static final Pattern IMPORT = Pattern.compile("(?m)^(?:import .*|}) from '([^']+)';$");
    private static final Pattern BLANK = Pattern.compile("\\{\\{(\\w+)}}");

    private Page() {}

    public static byte[] of(List<PageDocument> documents) {
        return of(documents, "'none'");
    }

    /** A page that may send settings to the server that it came from. */
    static byte[] served(PageDocument document) {
        return of(List.of(document), "'self'");
    }

    private static byte[] of(List<PageDocument> documents, String connectTo) {
        Map<String, String> modules = new TreeMap<>();
        addModule(OWN + "main.js", modules);
        byte[] nonce = new byte[16];
        new SecureRandom().nextBytes(nonce);
        Map<String, String> blanks = Map.of(
                "connect",
                connectTo,
                "nonce",
                HexFormat.of().formatHex(nonce),
                "licences",
                resource(PREACT + "LICENSE") + "\n" + resource(UPLOT + "LICENSE"),
                "style",
                resource(UPLOT + "dist/uPlot.min.css") + "\n" + resource("js/style.css"),
                "imports",
                embedded(Map.of("imports", modules)),
                "documents",
                embedded(documents));
        // In one pass, so that nothing filled in is ever read as a blank.
        return BLANK.matcher(resource("js/page.html"))
                .replaceAll(blank -> Matcher.quoteReplacement(blanks.getOrDefault(blank.group(1), "")))
                .getBytes(UTF_8);
    }

    private static void addModule(String name, Map<String, String> modules) {
        if (!modules.containsKey(name)) {
            String source = resource(LIBRARIES.getOrDefault(name, name.replace(OWN, "js/")));
            // A source map would be a request.
            String named = source.replaceAll("(?m)^//# sourceMappingURL=.*$", "") + "\n//# sourceURL=" + name;
            modules.put(
                    name,
                    "data:text/javascript;charset=utf-8;base64,"
                            + Base64.getEncoder().encodeToString(named.getBytes(UTF_8)));
            IMPORT.matcher(source).results().forEach(imported -> addModule(imported.group(1), modules));
        }
    }

    /** JSON in which no text can end its script element or open a comment. */
    private static String embedded(Object value) {
        try {
            return Documents.JSON.writeValueAsString(value).replace("<", "\\u003c");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String resource(String name) {
        return Resources.text(Page.class, name);
    }
}
