package dev.sonde.cli;

import dev.sonde.wire.FleetWire;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Every field of an upload, under its name in the wire format. */
final class UploadFields {
    private static final HexFormat HEX = HexFormat.of();

    private UploadFields() {}

    static Map<String, Object> of(FleetWire.Upload upload) {
        return fields(
                "format",
                upload.getFormat(),
                "instance",
                HEX.toHexDigits(upload.getInstance()),
                "sequence",
                upload.getSequence(),
                "app",
                upload.getApp(),
                "release",
                upload.getRelease(),
                "cohort",
                upload.getCohort(),
                "jdk",
                upload.getJdk(),
                "hardware",
                upload.getHardware(),
                "processors",
                upload.getProcessors(),
                "start_epoch_millis",
                upload.getStartEpochMillis(),
                "duration_millis",
                upload.getDurationMillis(),
                "age_millis",
                upload.getAgeMillis(),
                "inclusion",
                upload.getInclusion(),
                "slice",
                HEX.formatHex(upload.getSlice().toByteArray()),
                "affordable",
                upload.getAffordable(),
                "content_id",
                upload.getContentId(),
                "losses",
                new TreeMap<>(upload.getLossesMap()),
                "methods",
                upload.getMethodsList().stream().map(UploadFields::of).toList(),
                "frame_parents",
                upload.getFrameParentsList(),
                "frame_methods",
                upload.getFrameMethodsList(),
                "frame_lines",
                upload.getFrameLinesList(),
                "groups",
                upload.getGroupsList().stream().map(UploadFields::of).toList());
    }

    private static Map<String, Object> of(FleetWire.Method method) {
        return fields(
                "id",
                HEX.toHexDigits(method.getId()),
                "owner",
                method.getOwner(),
                "name",
                method.getName(),
                "signature",
                method.getSignature(),
                "probed",
                method.getProbed(),
                "file",
                method.getFile(),
                "line",
                method.getLine());
    }

    private static Map<String, Object> of(FleetWire.Group group) {
        return fields(
                "use_case",
                group.getUseCase(),
                "use_case_method",
                HEX.toHexDigits(group.getUseCaseMethod()),
                "cohort",
                group.getCohort(),
                "latency_nanos",
                group.getLatencyNanosList(),
                "executions",
                group.getExecutionsList(),
                "measured",
                group.getMeasured(),
                "exposure_nanos",
                group.getExposureNanos(),
                "weight",
                group.getWeight(),
                "steps",
                group.getStepsList().stream()
                        .map(step -> fields(
                                "method",
                                step.getMethod(),
                                "calls",
                                step.getCalls(),
                                "hits",
                                step.getHits(),
                                "rank",
                                step.getRank(),
                                "seen",
                                HEX.toHexDigits(step.getSeen())))
                        .toList(),
                "stacks",
                group.getStacksList().stream()
                        .map(stack -> fields(
                                "kind",
                                stack.getKind().name(),
                                "node",
                                stack.getNode(),
                                "count",
                                stack.getCount(),
                                "amount",
                                stack.getAmount()))
                        .toList());
    }

    private static Map<String, Object> fields(Object... namesAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return fields;
    }
}
