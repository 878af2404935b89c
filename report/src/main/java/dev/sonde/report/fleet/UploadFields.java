package dev.sonde.report.fleet;

import static java.util.Map.entry;

import dev.sonde.report.text.TextLines;
import dev.sonde.wire.FleetWire;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Every field of an upload, under its name in the wire format. */
public record UploadFields(Map<String, Object> upload) {
    private static final HexFormat HEX = HexFormat.of();

    public static UploadFields of(FleetWire.Upload upload) {
        return new UploadFields(inOrder(
                entry("format", upload.getFormat()),
                entry("instance", HEX.toHexDigits(upload.getInstance())),
                entry("sequence", upload.getSequence()),
                entry("app", upload.getApp()),
                entry("release", upload.getRelease()),
                entry("cohort", upload.getCohort()),
                entry("jdk", upload.getJdk()),
                entry("hardware", upload.getHardware()),
                entry("processors", upload.getProcessors()),
                entry("start_epoch_millis", upload.getStartEpochMillis()),
                entry("duration_millis", upload.getDurationMillis()),
                entry("age_millis", upload.getAgeMillis()),
                entry("inclusion", upload.getInclusion()),
                entry("slice", HEX.formatHex(upload.getSlice().toByteArray())),
                entry("affordable", upload.getAffordable()),
                entry("content_id", upload.getContentId()),
                entry("losses", new TreeMap<>(upload.getLossesMap())),
                entry(
                        "methods",
                        upload.getMethodsList().stream().map(UploadFields::of).toList()),
                entry("frame_parents", upload.getFrameParentsList()),
                entry("frame_methods", upload.getFrameMethodsList()),
                entry("frame_lines", upload.getFrameLinesList()),
                entry(
                        "groups",
                        upload.getGroupsList().stream().map(UploadFields::of).toList())));
    }

    private static Map<String, Object> of(FleetWire.Method method) {
        return inOrder(
                entry("id", HEX.toHexDigits(method.getId())),
                entry("owner", method.getOwner()),
                entry("name", method.getName()),
                entry("signature", method.getSignature()),
                entry("probed", method.getProbed()),
                entry("file", method.getFile()),
                entry("line", method.getLine()));
    }

    private static Map<String, Object> of(FleetWire.Group group) {
        return inOrder(
                entry("use_case", group.getUseCase()),
                entry("use_case_method", HEX.toHexDigits(group.getUseCaseMethod())),
                entry("cohort", group.getCohort()),
                entry("latency_nanos", group.getLatencyNanosList()),
                entry("executions", group.getExecutionsList()),
                entry("status_classes", group.getStatusClassesList()),
                entry("unanswered", group.getUnanswered()),
                entry("measured", group.getMeasured()),
                entry("exposure_nanos", group.getExposureNanos()),
                entry("weight", group.getWeight()),
                entry(
                        "steps",
                        group.getStepsList().stream()
                                .map(step -> inOrder(
                                        entry("method", step.getMethod()),
                                        entry("calls", step.getCalls()),
                                        entry("hits", step.getHits()),
                                        entry("rank", step.getRank()),
                                        entry("seen", HEX.toHexDigits(step.getSeen()))))
                                .toList()),
                entry(
                        "stacks",
                        group.getStacksList().stream()
                                .map(stack -> inOrder(
                                        entry("kind", stack.getKind().name()),
                                        entry("node", stack.getNode()),
                                        entry("count", stack.getCount()),
                                        entry("amount", stack.getAmount())))
                                .toList()));
    }

    @SafeVarargs
    private static Map<String, Object> inOrder(Map.Entry<String, ?>... entries) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (Map.Entry<String, ?> entry : entries) {
            fields.put(entry.getKey(), entry.getValue());
        }
        return fields;
    }

    public List<String> lines() {
        TextLines text = new TextLines();
        add(upload, "", text);
        return text.toList();
    }

    /** A message without messages in it takes one line. */
    private static void add(Map<?, ?> fields, String indent, TextLines text) {
        fields.forEach((name, value) -> {
            if (value instanceof List<?> list && !list.isEmpty() && list.get(0) instanceof Map) {
                for (int i = 0; i < list.size(); i++) {
                    Map<?, ?> item = (Map<?, ?>) list.get(i);
                    boolean flat = item.values().stream().noneMatch(List.class::isInstance);
                    text.line(indent + name + "[" + i + "]:" + (flat ? " " + item : ""));
                    if (!flat) {
                        add(item, indent + "  ", text);
                    }
                }
            } else {
                text.line(indent + name + ": " + value);
            }
        });
    }
}
