package dev.sonde.fleet.ingest;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.sonde.profile.Stack;
import dev.sonde.profile.Statuses;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Reads what agents and {@code sonde symbols} send. Whatever passes can be stored and queried. */
public final class UploadParser {
    private static final int MAX_NAME_CHARS = 65_535;
    private static final int MAX_ENTRIES = 2_000_000;
    private static final int MAX_GROUPS = 2000;
    private static final int MAX_LOSSES = 100;
    /** The depths of an upload's stacks, added up. */
    private static final long MAX_STACK_FRAMES = 20_000_000;
    /** Four months in nanoseconds. */
    private static final double MAX_VALUE = 1e16;

    private UploadParser() {}

    public static FleetWire.Upload parse(byte[] body, Instant now) {
        try {
            return checked(FleetWire.Upload.parseFrom(body), now);
        } catch (InvalidProtocolBufferException e) {
            throw RefusedRequest.bad("The body is not an upload of Sonde's agent (" + e.getMessage() + ")");
        }
    }

    public static FleetWire.CodeTable parseTable(byte[] body) {
        try {
            FleetWire.CodeTable table = FleetWire.CodeTable.parseFrom(body);
            checkHead(table.getFormat(), table.getApp(), table.getRelease());
            require(table.getMethodsCount() > 0, "it has no methods");
            checkMethods(table.getMethodsList());
            return table;
        } catch (InvalidProtocolBufferException e) {
            throw RefusedRequest.bad("The body is not a code table (" + e.getMessage() + ")");
        }
    }

    static FleetWire.Upload checked(FleetWire.Upload upload, Instant now) {
        checkHead(upload.getFormat(), upload.getApp(), upload.getRelease());
        Stream.of(upload.getCohort(), upload.getJdk(), upload.getHardware()).forEach(UploadParser::checkLabel);
        require(upload.getLossesCount() <= MAX_LOSSES, "it names more than " + MAX_LOSSES + " kinds of loss");
        upload.getLossesMap().forEach((loss, times) -> {
            checkLabel(loss);
            checkCount(times);
        });
        require(
                upload.getStartEpochMillis() >= 0
                        && upload.getStartEpochMillis()
                                < now.plus(Duration.ofDays(1)).toEpochMilli(),
                "its time is before 1970 or more than a day ahead of the collector's clock");
        checkCount(upload.getDurationMillis());
        require(
                upload.getAffordable() >= 0 && upload.getAffordable() <= 1,
                "its affordable slice is not between 0 and 1");
        require(
                upload.getInclusion() <= 1
                        && upload.getInclusion() >= (upload.getSlice().isEmpty() ? 0 : 1e-6),
                "its inclusion probability is not between 0.000001 and 1");
        require(
                upload.getSlice().size() * Byte.SIZE <= CodeHash.BUCKETS,
                "its slice has more than " + CodeHash.BUCKETS + " buckets");
        require(upload.getGroupsCount() <= MAX_GROUPS, "it has more than " + MAX_GROUPS + " use cases and cohorts");
        checkMethods(upload.getMethodsList());
        int[] depths = depths(upload);
        BitSet slice = BitSet.valueOf(upload.getSlice().asReadOnlyByteBuffer());
        long frames = 0;
        long entries = 0;
        for (FleetWire.Group group : upload.getGroupsList()) {
            checkGroup(upload, slice, group);
            entries += (long) group.getStacksCount() + group.getStepsCount() + group.getExecutionsCount();
            for (FleetWire.Stack stack : group.getStacksList()) {
                require(stack.getNode() >= 0 && stack.getNode() < depths.length, "a stack has no frames");
                require(stack.getKind() != FleetWire.Stack.Kind.UNRECOGNIZED, "a stack is of an unknown kind");
                checkCount(stack.getCount());
                checkValue((double) stack.getAmount());
                frames += depths[stack.getNode()];
            }
        }
        if (frames > MAX_STACK_FRAMES || entries > MAX_ENTRIES) {
            throw RefusedRequest.tooLarge(
                    "The upload has more than 2 million rows, or stacks of more than 20 million frames. Upload more often.");
        }
        return upload;
    }

    private static void checkHead(int format, String app, String release) {
        require(
                format == Protocol.FLEET_FORMAT,
                "it has format " + format + ", and this collector reads format " + Protocol.FLEET_FORMAT);
        require(!app.isEmpty() && !release.isEmpty(), "it names no application or no release");
        checkLabel(app);
        checkLabel(release);
    }

    private static void checkMethods(List<FleetWire.Method> methods) {
        require(methods.size() <= MAX_ENTRIES, "it has more than 2 million methods");
        for (FleetWire.Method method : methods) {
            require(method.getId() >= 0, "a method's id is negative");
            require(
                    method.getSerializedSize() <= 4 * MAX_NAME_CHARS,
                    "a method's name is longer than a class file allows");
        }
    }

    private static int[] depths(FleetWire.Upload upload) {
        int frames = upload.getFrameParentsCount();
        require(
                upload.getFrameMethodsCount() == frames && upload.getFrameLinesCount() == frames,
                "its lists of frames differ in length");
        int[] depths = new int[frames + 1];
        for (int i = 0; i < frames; i++) {
            int parent = upload.getFrameParents(i);
            require(parent >= 0 && parent <= i, "a frame comes before its caller");
            require(
                    upload.getFrameMethods(i) >= 0 && upload.getFrameMethods(i) < upload.getMethodsCount(),
                    "a frame has no method");
            depths[i + 1] = depths[parent] + 1;
            require(depths[i + 1] <= Stack.MAX_DEPTH, "a stack is deeper than 65,536 frames");
        }
        return depths;
    }

    private static void checkGroup(FleetWire.Upload upload, BitSet slice, FleetWire.Group group) {
        checkLabel(group.getUseCase());
        checkLabel(group.getCohort());
        require(group.getUseCaseMethod() >= 0, "a method's id is negative");
        require(group.getLatencyNanosCount() == group.getExecutionsCount(), "its lists of latencies differ in length");
        for (int i = 0; i < group.getExecutionsCount(); i++) {
            checkValue((double) group.getLatencyNanos(i));
            checkCount(group.getExecutions(i));
        }
        require(
                group.getStatusClassesCount() <= Statuses.CLASSES,
                "it has more than " + Statuses.CLASSES + " classes of status");
        group.getStatusClassesList().forEach(UploadParser::checkCount);
        checkCount(group.getUnanswered());
        checkValue(group.getWeight());
        checkCount(group.getMeasured());
        checkValue((double) group.getExposureNanos());
        for (FleetWire.Step step : group.getStepsList()) {
            require(step.getMethod() >= 0 && step.getMethod() < upload.getMethodsCount(), "a step has no method");
            require(
                    group.getWeight() > 0
                            && slice.get(CodeHash.bucket(
                                    upload.getMethods(step.getMethod()).getId())),
                    "a step is outside its slice");
            checkValue(step.getCalls());
            checkValue(step.getHits());
            checkValue(step.getRank());
        }
    }

    public static void checkLabel(String label) {
        require(
                label.length() <= Protocol.MAX_LABEL_CHARS,
                "a label is longer than the limit of " + Protocol.MAX_LABEL_CHARS + " characters");
    }

    /** Counts are summed in 64 bits. */
    private static void checkCount(long count) {
        require(count >= 0 && count <= 1L << 36, "a count is negative or out of range");
    }

    private static void checkValue(double value) {
        require(value >= 0 && value <= MAX_VALUE, "a number is negative or out of range");
    }

    private static void require(boolean sound, String fault) {
        if (!sound) {
            throw RefusedRequest.bad("The upload is refused: " + fault + ".");
        }
    }
}
