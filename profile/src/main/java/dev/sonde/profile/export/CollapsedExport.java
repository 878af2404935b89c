package dev.sonde.profile.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Sample;
import dev.sonde.profile.summary.StackBatch;
import dev.sonde.profile.summary.Weight;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One line for each distinct stack: {@code outer;inner 12}. */
public final class CollapsedExport implements Export {
    /** What the number at the end of a line is. */
    public enum Measure {
        SAMPLES,
        VALUE
    }

    /** These hold sums, and need not say how many samples went into one. */
    private static final Set<String> SUMMED_FORMATS = Set.of("pprof", "collapsed");

    private static final Pattern SEPARATORS = Pattern.compile("[;\\p{Cc}\\p{Zl}\\p{Zp}]");
    private static final int BUFFER_BYTES = 1 << 16;

    private final @Nullable Measure measure;
    private final NamePaths paths =
            new NamePaths(name -> SEPARATORS.matcher(name).replaceAll("_"));
    private final Map<Event, Lines> byEvent = new HashMap<>();

    private final class Lines {
        final Map<StackKey, Weight> weights = new LinkedHashMap<>();
        final StackBatch batch = new StackBatch((stack, weight) ->
                weights.computeIfAbsent(paths.of(stack), path -> new Weight()).add(weight));
    }

    /** With null, samples, or values where the profile has only sums. */
    public CollapsedExport(@Nullable Measure measure) {
        this.measure = measure;
    }

    @Override
    public void sample(Sample sample) {
        lines(sample.event()).batch.add(sample);
    }

    private Lines lines(Event event) {
        return byEvent.computeIfAbsent(event, absent -> new Lines());
    }

    @Override
    public void write(ProfileInfo info, Event event, OutputStream out) throws IOException {
        Lines lines = lines(event);
        lines.batch.flush();
        boolean values = measure == null ? SUMMED_FORMATS.contains(info.format()) : measure == Measure.VALUE;
        boolean whole = event.unit().equals(Event.NANOSECONDS) || event.unit().equals(Event.BYTES);
        byte[][] names =
                paths.names().stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
        // A BufferedOutputStream would take a lock for each frame.
        ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
        for (Map.Entry<StackKey, Weight> line : lines.weights.entrySet()) {
            StackKey path = line.getKey();
            for (int i = 0; i < path.size(); i++) {
                put(names[path.get(i)], i + 1 < path.size() ? ';' : ' ', buffer, out);
            }
            Weight weight = line.getValue();
            String number = values
                    ? Decimals.of(whole ? Math.rint(weight.value()) : weight.value())
                    : Long.toString(weight.count());
            put(number.getBytes(UTF_8), '\n', buffer, out);
        }
        drain(buffer, out);
        out.flush();
    }

    private static void put(byte[] text, char end, ByteBuffer buffer, OutputStream out) throws IOException {
        if (text.length >= buffer.remaining()) {
            drain(buffer, out);
            out.write(text);
        } else {
            buffer.put(text);
        }
        buffer.put((byte) end);
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer is always the one allocated above.
    private static void drain(ByteBuffer buffer, OutputStream out) throws IOException {
        out.write(buffer.array(), 0, buffer.position());
        buffer.clear();
    }
}
