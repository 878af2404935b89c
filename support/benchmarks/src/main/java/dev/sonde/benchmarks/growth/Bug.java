package dev.sonde.benchmarks.growth;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sonde.benchmarks.measure.Checkout;
import dev.sonde.examples.Loopback;
import dev.sonde.examples.MavenJars;
import dev.sonde.examples.RequestList;
import dev.sonde.examples.SearchDemo;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.commonmark.parser.Parser;

/**
 * A server with a known bug, and requests that do not show it.
 *
 * @param culprit the class or method that was changed upstream
 * @param power that the growth must be near; 0 if any growth will do
 * @param ordinary adds an ordinary request of about this many bytes
 */
record Bug(
        String name,
        String culprit,
        int power,
        List<String> command,
        RequestList given,
        BiConsumer<RequestList, Integer> ordinary) {
    private static final String MARKDOWN = "text/markdown";
    private static final String JSON = "application/json";
    private static final List<String> NOTES = List.of(
            "# Release notes\n\nThe new version is *faster*, and uses less memory.",
            "Thanks for the report! See [the manual](/manual) for `--limit`.",
            "To do:\n\n- write the tests\n- update the **changelog**",
            "Looks good to me.");

    /** None of its requests holds the angle bracket that the bug needs. */
    static Bug commonmark(int port) {
        RequestList given = new RequestList(Loopback.origin(port));
        NOTES.forEach(note -> given.post("/render", MARKDOWN, note));
        String classPath = Checkout.home(MarkdownServer.class) + File.pathSeparator + Checkout.home(Parser.class);
        String prose = String.join("\n\n", NOTES) + "\n\n";
        return new Bug(
                "commonmark",
                "AutolinkInlineParser.tryParse",
                2,
                Checkout.java("-cp", classPath, MarkdownServer.class.getName(), port),
                given,
                (list, bytes) -> list.post("/render", MARKDOWN, prose.repeat(bytes / prose.length() + 1)));
    }

    /** The stub nests five parts a level, four levels deep. The given body is flat, and matches another stub. */
    static Bug wireMock(int port, Path folder) throws IOException, InterruptedException {
        Path root = folder.resolve("wiremock-root");
        ObjectNode file = JsonNodeFactory.instance.objectNode();
        ArrayNode stubs = file.putArray("mappings");
        String flat = "{\"sku\":\"desk\",\"quantity\":1,\"parts\":[]}";
        stub(stubs, "POST").putArray("bodyPatterns").addObject().put("equalToJson", flat);
        stub(stubs, "POST")
                .putArray("bodyPatterns")
                .addObject()
                .put("ignoreArrayOrder", true)
                .set("equalToJson", part("P", 4));
        stub(stubs, "GET");
        Files.writeString(Files.createDirectories(root.resolve("mappings")).resolve("stubs.json"), file.toString());
        List<String> command = Checkout.java(
                "-jar",
                new MavenJars(folder).fetch(SearchDemo.WIREMOCK),
                "--bind-address",
                Loopback.HOST,
                "--port",
                port,
                "--disable-banner",
                "--proxy-pass-through",
                "false",
                "--max-request-journal-entries",
                100,
                "--root-dir",
                root);
        return new Bug(
                "wiremock",
                "ComparisonMatrix.",
                0,
                command,
                new RequestList(Loopback.origin(port)).get("/assemblies").post("/assemblies", JSON, flat),
                (list, bytes) ->
                        list.post("/assemblies", JSON, flat.replace("desk", "oak desk ".repeat(bytes / 9 + 1))));
    }

    private static ObjectNode stub(ArrayNode stubs, String method) {
        ObjectNode stub = stubs.addObject();
        stub.putObject("response").put("status", 200);
        return stub.putObject("request").put("method", method).put("urlPath", "/assemblies");
    }

    private static ObjectNode part(String sku, int levels) {
        ObjectNode part = JsonNodeFactory.instance.objectNode().put("sku", sku).put("quantity", 1);
        ArrayNode parts = part.putArray("parts");
        for (int i = 1; i <= 5 && levels > 0; i++) {
            parts.add(part(sku + i, levels - 1));
        }
        return part;
    }
}
