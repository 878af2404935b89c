package dev.sonde.report.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.CodedOutputStream;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.summary.Weight;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/**
 * Packs a table for {@code data/stacks.js}: a JSON head, then columns of varints, gzipped and in base 64. Columns
 * compress far better than rows, and a browser reads them straight into typed arrays.
 */
final class StackPacker {
    private static final List<FrameType> TYPES = List.of(FrameType.values());
    private static final List<CodeScope.Claim> CLAIMS = List.of(CodeScope.Claim.values());

    /** Up to three words of a package, of which the third only under a domain that many projects share. */
    private static final Pattern GROUP =
            Pattern.compile("(?:(?:org|com|io)\\.(?:apache|github|eclipse|google)\\.|[^.]+\\.)?[^.]+(?=\\.)");

    /** Of a symbol of C++, Rust or Go. */
    private static final Pattern NAMESPACE = Pattern.compile("[\\w./-]*/[\\w-]+(?=\\.)|\\w+(?=::|\\.[A-Za-z(])");

    private record Row(int node, StackTable.Key key, Weight sum) {}

    private final StackTable table;
    private final FrameTree tree;
    private final CodedOutputStream out;
    private final CodeScope scope;

    private StackPacker(StackTable table, CodeScope scope, CodedOutputStream out) {
        this.scope = scope;
        this.table = table;
        this.tree = table.tree;
        this.out = out;
    }

    /** The series come in the given order. The names of source files are by class. */
    static String pack(StackTable table, List<Event> series, Map<String, String> fileNames, CodeScope scope) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = new GZIPOutputStream(bytes, 1 << 16)) {
            CodedOutputStream out = CodedOutputStream.newInstance(zipped, 1 << 16);
            new StackPacker(table, scope, out).write(series, fileNames);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    private void write(List<Event> series, Map<String, String> fileNames) throws IOException {
        out.writeByteArrayNoTag(Documents.JSON.writeValueAsBytes(head(series, fileNames)));
        List<FrameTree.Place> places = tree.places.values();
        column(places.size(), i -> places.get(i).method());
        column(places.size(), i -> places.get(i).line());
        column(places.size(), i -> TYPES.indexOf(places.get(i).type()));

        int[] number = tree.preorder();
        int[] nodeAt = new int[number.length];
        int[] depth = new int[number.length];
        for (int node = 1; node < number.length; node++) {
            nodeAt[number[node]] = node;
            depth[node] = depth[tree.parentOf(node)] + 1;
        }
        // How many levels to climb from the node before, and then the place.
        column(number.length - 1, i -> depth[nodeAt[i]] + 1L - depth[nodeAt[i + 1]]);
        column(number.length - 1, i -> tree.placeOf(nodeAt[i + 1]));
        for (Event event : series) {
            writeRows(table.rowsOf(event), number);
        }
    }

    private void writeRows(Map<StackTable.Key, Weight> sums, int[] number) throws IOException {
        List<Row> rows = new ArrayList<>(sums.size());
        sums.forEach((key, sum) -> rows.add(new Row(number[key.node()], key, sum)));
        rows.sort(Comparator.comparingLong(row -> ((long) row.node << 32) + row.key.bucket()));
        // A node is written as the step from the row before; so is a bucket, where that row has the same node.
        column(rows.size(), i -> (long) rows.get(i).node - (i == 0 ? 0 : rows.get(i - 1).node));
        column(rows.size(), i -> {
            boolean sameNode = i > 0 && rows.get(i - 1).node == rows.get(i).node;
            return (long) rows.get(i).key.bucket()
                    - (sameNode ? rows.get(i - 1).key.bucket() : 0);
        });
        column(rows.size(), i -> rows.get(i).key.thread());
        column(rows.size(), i -> rows.get(i).key.useCase());
        column(rows.size(), i -> Math.max(0, rows.get(i).sum.count()));
        // The value of one sample, which is mostly the same and so packs to nothing.
        for (Row row : rows) {
            out.writeFloatNoTag((float) (row.sum.value() / Math.max(1, row.sum.count())));
        }
    }

    private void column(int length, IntToLongFunction value) throws IOException {
        for (int i = 0; i < length; i++) {
            out.writeUInt64NoTag(value.applyAsLong(i));
        }
    }

    private ObjectNode head(List<Event> series, Map<String, String> fileNames) {
        ObjectNode head = Documents.JSON
                .createObjectNode()
                .put("nodes", tree.size())
                .put("frames", tree.places.values().size())
                .put("buckets", table.buckets())
                .put("bucketSeconds", table.bucketSeconds())
                .putPOJO("threads", table.threads.values())
                .putPOJO("useCases", table.useCases.values());
        TYPES.stream().map(type -> type.name().toLowerCase(Locale.ROOT)).forEach(head.putArray("frameTypes")::add);
        ArrayNode methods = head.putArray("methods");
        for (Method method : tree.methods.values()) {
            methods.addObject()
                    .put("name", method.qualifiedName())
                    .put("label", method.shortName())
                    .put("origin", scope.origin(method).name().toLowerCase(Locale.ROOT))
                    .put("claim", CLAIMS.indexOf(scope.claim(method)))
                    .put("group", group(method))
                    .put("file", fileNames.getOrDefault(method.owner(), ""));
        }
        ArrayNode calls = head.putArray("calls");
        table.calls.forEach(
                (key, count) -> calls.addArray().add(key.get(0)).add(key.get(1)).add(count));
        ArrayNode executions = head.putArray("executions");
        table.executions.forEach((key, count) ->
                executions.addArray().add(key.useCase()).add(key.bucket()).add(count));
        ArrayNode heads = head.putArray("series");
        for (Event event : series) {
            heads.addObject()
                    .put("name", event.name())
                    .put("unit", event.unit())
                    .put("spread", table.spread.contains(event))
                    .put("exact", event.isOutcall())
                    .put("rows", table.rowsOf(event).size());
        }
        return head;
    }

    private static String group(Method method) {
        if (method.owner().isEmpty()) {
            Matcher namespace = NAMESPACE.matcher(method.name());
            return namespace.lookingAt() ? namespace.group() : "no namespace";
        }
        Matcher group = GROUP.matcher(method.owner());
        return group.lookingAt() ? group.group() : "default package";
    }
}
