package dev.sonde.fleet;

import com.google.protobuf.ByteString;
import dev.sonde.fleet.query.Fleet;
import dev.sonde.fleet.query.Top;
import dev.sonde.fleet.query.UploadScope;
import dev.sonde.fleet.store.Store;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Builds an upload as an agent would. Methods are written {@code Class.name}, and frames {@code Class.name:line}. */
public final class Made {
    public static final long START = 1_750_000_000_000L;
    private static final CodeHash HASH = new CodeHash("");

    public final FleetWire.Upload.Builder upload = FleetWire.Upload.newBuilder();
    private final List<String> methods = new ArrayList<>();
    private FleetWire.Group.Builder group;

    public Made(String release, long instance) {
        upload.setFormat(Protocol.FLEET_FORMAT)
                .setApp("shop")
                .setRelease(release)
                .setInstance(instance)
                .setSequence(1)
                .setHardware("x86")
                .setProcessors(2)
                .setStartEpochMillis(START)
                .setDurationMillis(60_000)
                .setAgeMillis(3_600_000)
                .setInclusion(1);
        BitSet all = new BitSet();
        all.set(0, CodeHash.BUCKETS);
        upload.setSlice(ByteString.copyFrom(all.toByteArray()));
    }

    public Made with(Consumer<FleetWire.Upload.Builder> change) {
        change.accept(upload);
        return this;
    }

    public Made holding(double inclusion, String... classes) {
        BitSet slice = new BitSet();
        Stream.of(classes).forEach(name -> slice.set(HASH.bucketOfClass(name)));
        upload.setInclusion(inclusion).setSlice(ByteString.copyFrom(slice.toByteArray()));
        return this;
    }

    public Made useCase(String name, long executions) {
        endGroup();
        group = FleetWire.Group.newBuilder()
                .setUseCase(name)
                .setCohort(upload.getCohort())
                .addLatencyNanos(2_000_000)
                .addExecutions(executions)
                .setMeasured(executions)
                .setWeight((double) executions);
        return this;
    }

    /** So many of the use case's executions took this long instead. */
    public Made slow(long executions, long nanos) {
        group.setExecutions(0, group.getExecutions(0) - executions)
                .addLatencyNanos(nanos)
                .addExecutions(executions);
        return this;
    }

    /** So many of the use case's executions got a 500 and the others a 200, and so many more answers were missed. */
    public Made outcomes(long failed, long unanswered) {
        group.addAllStatusClasses(List.of(0L, 0L, group.getMeasured() - failed, 0L, 0L, failed))
                .setUnanswered(unanswered);
        return this;
    }

    public Made statement(String text, String caller, long calls, long nanos) {
        samples(calls, caller, "." + text);
        int last = group.getStacksCount() - 1;
        group.setStacks(
                last,
                group.getStacks(last).toBuilder()
                        .setKind(FleetWire.Stack.Kind.SQL)
                        .setAmount(nanos));
        return this;
    }

    /** Samples of a megabyte each. */
    public Made allocation(long count, String... frames) {
        samples(count, frames);
        int last = group.getStacksCount() - 1;
        group.setStacks(
                last,
                group.getStacks(last).toBuilder()
                        .setKind(FleetWire.Stack.Kind.ALLOC)
                        .setAmount(count * 1_000_000));
        return this;
    }

    /** Left out unless the slice holds it. */
    public Made step(String method, double calls, double hits, int rank, long seen) {
        if (BitSet.valueOf(upload.getSlice().toByteArray())
                .get(HASH.bucketOfClass(method.substring(0, method.lastIndexOf('.'))))) {
            group.addSteps(FleetWire.Step.newBuilder()
                    .setMethod(index(method))
                    .setCalls(calls)
                    .setHits(hits)
                    .setRank(rank)
                    .setSeen(seen));
        }
        return this;
    }

    /** Samples of 10 ms, with the outermost frame first. */
    public Made samples(long count, String... frames) {
        int node = 0;
        for (String frame : frames) {
            String[] parts = (frame + ":0").split(":(?=\\d)", -1);
            node = upload.addFrameParents(node)
                    .addFrameMethods(index(parts[0]))
                    .addFrameLines(Integer.parseInt(parts[1]))
                    .getFrameParentsCount();
        }
        group.addStacks(
                FleetWire.Stack.newBuilder().setNode(node).setCount(count).setAmount(count * 10_000_000));
        return this;
    }

    private int index(String method) {
        if (!methods.contains(method)) {
            methods.add(method);
            String owner = method.substring(0, method.lastIndexOf('.'));
            String name = method.substring(owner.length() + 1);
            upload.addMethods(FleetWire.Method.newBuilder()
                    .setId(HASH.ofMethod(owner, name, "()V"))
                    .setOwner(owner)
                    .setName(name)
                    .setSignature("()V")
                    .setProbed(true));
        }
        return methods.indexOf(method);
    }

    private void endGroup() {
        if (group != null) {
            upload.addGroups(group);
            group = null;
        }
    }

    public FleetWire.Upload build() {
        endGroup();
        return upload.build();
    }

    /** Ten executions, and three samples. */
    public static FleetWire.Upload plain(long instance) {
        return new Made("1", instance)
                .useCase("GET /a", 10)
                .step("A.run", 20, 10, 0, -1)
                .samples(3, "Main.main:1", "A.run:7")
                .build();
    }

    public static <T> T ask(Store store, Function<Fleet, T> question) throws IOException {
        store.flush();
        try (Fleet fleet = new Fleet(store)) {
            return question.apply(fleet);
        }
    }

    public static Top top(Store store) throws IOException {
        return ask(store, fleet -> fleet.top(UploadScope.of("shop", null), null, Top.Order.SELF, 100));
    }
}
