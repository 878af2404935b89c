package dev.sonde.profile.format;

import dev.sonde.profile.BranchCount;
import dev.sonde.profile.Calls;
import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Event;
import dev.sonde.profile.Execution;
import dev.sonde.profile.Mark;
import dev.sonde.profile.Occurrences;
import dev.sonde.profile.Operations;
import dev.sonde.profile.Outcomes;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Repeats;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Setup;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Stack;
import dev.sonde.profile.Unowned;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A profile's file for several readers, of which some can start only when others have finished: {@code explain} looks
 * at samples once it knows the slow stretches. The first pass reads the file into all its sinks, and keeps the samples,
 * executions, readings and code in memory for later passes. If they outgrow the budget, later passes read the file again.
 */
public final class RepeatableProfile {
    /** Estimates, in bytes of heap: an item with the lambda that holds it, a frame, and a reading with its length. */
    private static final int ITEM_BYTES = 100;

    private static final int FRAME_BYTES = 40;
    private static final int READING_BYTES = 60;

    private final Path file;
    private long bytesLeft;
    private @Nullable ProfileInfo info;
    /** Null once the budget is spent. */
    private @Nullable List<Consumer<ProfileSink>> kept;

    /** With a budget of 0, every pass reads the file. */
    public RepeatableProfile(Path file, long budgetBytes) {
        this.file = file;
        bytesLeft = budgetBytes;
        kept = budgetBytes > 0 ? new ArrayList<>() : null;
    }

    /** With a budget of an eighth of the heap. */
    public static RepeatableProfile keeping(Path file) {
        return new RepeatableProfile(file, Runtime.getRuntime().maxMemory() / 8);
    }

    public Path file() {
        return file;
    }

    /** False for a pipe that was not kept whole. */
    public boolean canRepeat() {
        return kept != null || Files.isRegularFile(file);
    }

    /** After the first pass, outcomes, unowned work, calls, marks and occurrences may not come again. */
    public ProfileInfo read(ProfileSink... sinks) {
        if (info != null && kept != null) {
            for (ProfileSink sink : sinks) {
                kept.forEach(item -> item.accept(sink));
            }
        } else {
            info = Profiles.read(file, new Pass(List.of(sinks)));
        }
        return info;
    }

    private final class Pass implements ProfileSink {
        private final List<ProfileSink> sinks;
        /** Readers hand out the same stack again, so each counts against the budget once. */
        private final Set<Stack> counted = Collections.newSetFromMap(new IdentityHashMap<>());

        Pass(List<ProfileSink> sinks) {
            this.sinks = sinks;
        }

        private void keep(Consumer<ProfileSink> item, long extraBytes) {
            sinks.forEach(item);
            if (kept != null) {
                kept.add(item);
                bytesLeft -= ITEM_BYTES + extraBytes;
                if (bytesLeft < 0) {
                    kept = null;
                    counted.clear();
                }
            }
        }

        private long bytesOf(Stack stack) {
            return kept != null && counted.add(stack)
                    ? (long) FRAME_BYTES * stack.frames().size()
                    : 0;
        }

        @Override
        public boolean wants(Event event) {
            return kept != null || sinks.stream().anyMatch(sink -> sink.wants(event));
        }

        @Override
        public void sample(Sample sample) {
            keep(sink -> sink.sample(sample), bytesOf(sample.stack()));
        }

        @Override
        public void scope(CodeScope scope) {
            keep(sink -> sink.scope(scope), 0);
        }

        @Override
        public void branches(BranchCount count) {
            keep(sink -> sink.branches(count), 0);
        }

        @Override
        public void classFile(String className, ByteBuffer content) {
            keep(sink -> sink.classFile(className, content.duplicate()), content.remaining());
        }

        @Override
        public void setup(Setup setup) {
            keep(sink -> sink.setup(setup), 0);
        }

        @Override
        public void readings(Readings readings) {
            keep(
                    sink -> sink.readings(readings),
                    (long) READING_BYTES * readings.values().size());
        }

        @Override
        public void operations(Operations operations) {
            keep(sink -> sink.operations(operations), operations.latencyNanos().getEstimatedFootprintInBytes());
        }

        @Override
        public void spending(Spending spending) {
            keep(
                    sink -> sink.spending(spending),
                    (long) READING_BYTES
                            * (spending.own().size() + spending.handed().size()));
        }

        @Override
        public void repeats(Repeats repeats) {
            keep(sink -> sink.repeats(repeats), ITEM_BYTES);
        }

        @Override
        public void outcomes(Outcomes outcomes) {
            sinks.forEach(sink -> sink.outcomes(outcomes));
        }

        @Override
        public void unowned(Unowned unowned) {
            sinks.forEach(sink -> sink.unowned(unowned));
        }

        @Override
        public void execution(Execution execution) {
            keep(
                    sink -> sink.execution(execution),
                    execution.stacks().keySet().stream()
                            .mapToLong(stack -> READING_BYTES + bytesOf(stack))
                            .sum());
        }

        @Override
        public void calls(Calls calls) {
            sinks.forEach(sink -> sink.calls(calls));
        }

        @Override
        public void mark(Mark mark) {
            sinks.forEach(sink -> sink.mark(mark));
        }

        @Override
        public void occurrences(Occurrences occurrences) {
            sinks.forEach(sink -> sink.occurrences(occurrences));
        }
    }
}
