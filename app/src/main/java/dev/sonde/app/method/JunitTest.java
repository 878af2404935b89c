package dev.sonde.app.method;

import dev.sonde.common.io.Resources;
import dev.sonde.http.request.Request;
import dev.sonde.search.explain.LeastInput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

/** Writes a finding as a JUnit test. Its arguments are compressed and in Base64, so that no text in them can be read as Java. */
public record JunitTest(MethodCall call, List<Request> seeds, int maxBytes) {
    /**
     * How long the test's slow argument would take under the search's probes; in the test it takes less. The least input
     * is too quick to tell slow code from a busy machine.
     */
    private static final double SLOW_MILLIS = 5000;

    private static final int SEEDS = 10;
    private static final int LINE_CHARS = 100;

    /** A constant of a class file holds 65,535 bytes. */
    private static final int CONSTANT_CHARS = 60_000;

    public String source(String className, String culprit, LeastInput input) {
        Request slow = input.enlarged(SLOW_MILLIS, maxBytes);
        boolean inPackage = !call.packageName().isEmpty() && !call.packageName().startsWith("java.");
        boolean isStatic = call.receiver().isEmpty();
        String field = "    private final %s subject;\n\n    %s() throws Exception {\n        subject = %s;\n    }\n\n";
        Map<String, String> parts = new HashMap<>();
        parts.put("package", inPackage ? "package " + call.packageName() + ";\n\n" : "");
        parts.put("class", className);
        parts.put("culprit", culprit.replaceAll("[^\\w.$]", "_"));
        parts.put("slow", packed(slow));
        parts.put("seeds", seeds.stream().limit(SEEDS).map(this::packed).collect(Collectors.joining(",\n        ")));
        parts.put("type", call.takesBytes() ? "byte[]" : "String");
        parts.put("argument", call.takesBytes() ? "bytes" : "new String(bytes, StandardCharsets.UTF_8)");
        parts.put("field", isStatic ? "" : field.formatted(call.owner(), className, call.receiver()));
        parts.put("call", (isStatic ? call.owner() : "subject") + "." + call.name());
        return Pattern.compile("@(\\w+)@")
                .matcher(Resources.text(JunitTest.class, "finding-test.txt"))
                .replaceAll(hole -> Matcher.quoteReplacement(Objects.requireNonNull(parts.get(hole.group(1)))));
    }

    private String packed(Request request) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(call.argument(request));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String text = Base64.getEncoder().encodeToString(bytes.toByteArray());
        StringBuilder java = new StringBuilder("unpack(");
        for (int from = 0; from < text.length(); from += LINE_CHARS) {
            java.append(from == 0 ? "" : from % CONSTANT_CHARS == 0 ? ",\n            " : "\n            + ");
            java.append('"')
                    .append(text, from, Math.min(text.length(), from + LINE_CHARS))
                    .append('"');
        }
        return java.append(')').toString();
    }
}
