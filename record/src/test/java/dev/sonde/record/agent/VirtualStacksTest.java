package dev.sonde.record.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Stacks are written innermost first, as {@code method:line}. */
class VirtualStacksTest {
    private static final long CARRIER = 7;
    private static final long UNNOTED = 1_000_000;

    private final VirtualStacks stacks = new VirtualStacks(new IncludedCode("", List.of()));
    private final Wire.Batch.Builder batch = Wire.Batch.newBuilder();
    private final Wire.Spans.Builder stretches = Wire.Spans.newBuilder().setThread(CARRIER);

    /** A thread runs from {@code start} for so long after a park, in the use case {@code start / 1000}. */
    private void resume(String parked, long start, long nanos, int oneIn) {
        Wire.ThreadStack.Builder stack = Wire.ThreadStack.newBuilder();
        for (Frame frame : frames(parked)) {
            stack.addFrames(Wire.StackLine.newBuilder()
                    .setClassName(frame.method().owner())
                    .setMethod(frame.method().name())
                    .setLine(frame.line()));
        }
        stack.addFrames(Wire.StackLine.newBuilder()
                .setClassName("java.lang.VirtualThread")
                .setMethod("run"));
        batch.putParkedStacks(parked.hashCode(), stack.build());
        stretches
                .addOwners(parked.hashCode())
                .addStartNanos(start)
                .addDurationNanos(nanos)
                .addDepths(oneIn);
    }

    private void collect() {
        stacks.nextBatch(batch.addResumptions(stretches).build(), (thread, time) -> time / 1000);
        batch.clear();
        stretches.clear();
    }

    private static List<Frame> frames(String text) {
        List<Frame> frames = new ArrayList<>();
        for (String frame : text.split(" ", -1)) {
            String[] parts = frame.split(":", -1);
            String owner = parts[0].equals("lambda") ? "App$$Lambda" : "App";
            frames.add(new Frame(new Method(owner, parts[0], ""), Integer.parseInt(parts[1]), 0, FrameType.JAVA));
        }
        return frames;
    }

    private String whole(String seen, long time, long useCase) {
        List<Frame> frames = frames(seen);
        frames.add(new Frame(Method.ofNative("cont_returnBarrier"), 0, 0, FrameType.NATIVE));
        assertThat(VirtualStacks.isCut(new Stack(frames))).isTrue();
        return stacks.whole(new Stack(frames), CARRIER, time, useCase).frames().stream()
                .map(frame -> frame.method().name())
                .collect(Collectors.joining(" "));
    }

    @Test
    void aSampleGetsTheCallersOfItsOwnPark() {
        resume("nap:1 helper:2 first:3", 0, 100, 1);
        resume("nap:1 helper:2 second:3", 200, 100, 1);
        collect();

        assertThat(whole("burn:9 helper:4", 50, 0)).isEqualTo("burn helper first run");
        assertThat(whole("burn:9 helper:4 lambda:0", 250, 0)).isEqualTo("burn helper lambda second run");
        collect();
        assertThat(whole("burn:9 helper:4", 50, 0)).as("a batch late").isEqualTo("burn helper first run");
    }

    @Test
    void theFramesWithinDecideWhereARepeatedMethodJoins() {
        resume("nap:1 inner:2 chain:5 outer:3 chain:5 server:4", 0, 100, 1);
        collect();

        assertThat(whole("outer:8 chain:5", 50, 0)).isEqualTo("outer chain server run");
        assertThat(whole("inner:8 chain:5", 50, 0)).isEqualTo("inner chain outer chain server run");
    }

    @Test
    void aSampleWithoutItsParkDrawsAmongThoseOfItsUseCaseByTheirTime() {
        resume("nap:1 helper:2 dear:3", 1000, 30, 8);
        resume("nap:1 helper:2 cheap:3", 1100, 30, 2);
        resume("nap:1 helper:2 other:3", 2000, 900, 8);
        collect();

        List<String> drawn = LongStream.range(0, 1000)
                .mapToObj(i -> whole("helper:4", UNNOTED + i, 1))
                .toList();
        assertThat(drawn).containsOnly("helper dear run", "helper cheap run");
        assertThat(drawn).filteredOn("helper dear run"::equals).hasSizeBetween(750, 850);
        assertThat(stacks.warnings()).isEmpty();
    }

    @Test
    void callersThatAreUnknownAreNotMadeUp() {
        resume("nap:1 helper:2 first:3", 0, 100, 1);
        collect();

        for (int i = 0; i < 10; i++) {
            assertThat(whole("burn:9 elsewhere:4", UNNOTED, 0)).isEqualTo("burn elsewhere [truncated]");
        }
        assertThat(stacks.warnings()).singleElement().asString().startsWith("10 samples of virtual threads");
    }
}
