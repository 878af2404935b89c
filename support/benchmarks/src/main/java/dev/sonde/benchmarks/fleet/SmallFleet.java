package dev.sonde.benchmarks.fleet;

import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Slice;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Made-up uploads of eight classes in two releases, of which the second is slower in {@code small.C0.run}. */
public final class SmallFleet {
    static final int EXECUTIONS = 64;
    private static final CodeHash HASH = new CodeHash("");
    private static final int CLASSES = 8;

    private SmallFleet() {}

    public static List<FleetWire.Upload> uploads(int count) {
        return IntStream.range(0, count).mapToObj(SmallFleet::upload).toList();
    }

    static FleetWire.Upload upload(int instance) {
        SplittableRandom random = new SplittableRandom(instance);
        Slice slice = Slice.draw(0.5, random);
        FleetWire.Upload.Builder upload = FleetWire.Upload.newBuilder()
                .setFormat(Protocol.FLEET_FORMAT)
                .setApp("small")
                .setRelease(instance % 2 == 0 ? "1" : "2")
                .setInstance(instance)
                .setStartEpochMillis(1_750_000_000_000L + instance)
                .setDurationMillis(60_000)
                .setInclusion(0.5)
                .setSlice(slice.bits())
                .putLosses("ticks of the agent failed", 1);
        for (int i = 0; i < CLASSES; i++) {
            upload.addMethods(FleetWire.Method.newBuilder()
                            .setId(HASH.ofMethod("small.C" + i, "run", "()V"))
                            .setOwner("small.C" + i)
                            .setName("run")
                            .setSignature("()V")
                            .setProbed(true))
                    .addFrameParents(i % 2 == 0 ? 0 : i)
                    .addFrameMethods(i)
                    .addFrameLines(10 + i);
        }
        for (String useCase : List.of("GET /a", "GET /b")) {
            FleetWire.Group.Builder group = FleetWire.Group.newBuilder()
                    .setUseCase(useCase)
                    .setCohort(instance % 4 < 2 ? "stable" : "beta")
                    .addLatencyNanos(1_000_000L * (1 + instance % 5))
                    .addExecutions(EXECUTIONS)
                    .setMeasured(EXECUTIONS)
                    .setWeight(EXECUTIONS);
            long seen = 0;
            for (int i = 0; i < CLASSES; i++) {
                // An odd class runs only beneath the one before.
                seen = i % 2 == 0 ? random.nextLong() : seen & random.nextLong();
                if (slice.holds(HASH.bucketOfClass("small.C" + i))) {
                    group.addSteps(FleetWire.Step.newBuilder()
                            .setMethod(i)
                            .setHits(Long.bitCount(seen))
                            .setCalls((double) i * Long.bitCount(seen) + 1)
                            .setRank((float) i)
                            .setSeen(seen));
                }
                int samples = random.nextInt(90, 110) * (i == 0 && instance % 2 == 1 && useCase.endsWith("a") ? 3 : 1);
                group.addStacks(FleetWire.Stack.newBuilder()
                        .setNode(i + 1)
                        .setCount(samples)
                        .setAmount(samples * 20_000_000L));
            }
            upload.addGroups(group);
        }
        return upload.build();
    }
}
