package dev.sonde.vertical.spec;

import dev.sonde.wire.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checked specification.
 *
 * @param measured the metrics that it lists, and those of its counters
 * @param sampled whether it asks for stack samples
 */
public record Specification(
        String name,
        String text,
        Set<String> measured,
        boolean sampled,
        List<EventType> events,
        List<IntervalType> intervals,
        Map<String, Expr> computed,
        List<Assertion> assertions,
        How how) {

    /** Where an event comes from. */
    public enum Origin {
        SWITCH,
        ENTRY,
        EXIT,
        FLIGHT,
        TIMER,
        API
    }

    /**
     * An attribute. Every event and interval begins with {@link #BUILT_IN}.
     *
     * @param whole whether it is cut to a whole number
     * @param value null if the event's origin supplies it
     */
    public record Attribute(
            String name,
            Expr.Type type,
            boolean whole,
            @Nullable Expr value) {
        public static final List<String> BUILT_IN = List.of("time", "thread");

        static Attribute given(String name) {
            return new Attribute(name, Expr.Type.NUMBER, true, null);
        }

        Stream<String> metrics() {
            return value == null ? Stream.empty() : value.metrics();
        }
    }

    /** An event or an interval. */
    public sealed interface Table {
        String name();

        List<Attribute> attributes();
    }

    /**
     * A kind of event.
     *
     * @param subject the method, or the event's name in Flight Recorder or the API
     * @param nanos a timer's period, or the least duration of a Flight Recorder event
     */
    public record EventType(String name, Origin origin, String subject, long nanos, List<Attribute> attributes)
            implements Table {
        public boolean atMethod() {
            return origin == Origin.ENTRY || origin == Origin.EXIT;
        }

        /** Whether its counters are those of its own thread, where they are kept by thread. */
        public boolean onThread() {
            return origin != Origin.TIMER && origin != Origin.FLIGHT;
        }

        public List<String> metrics() {
            return attributes.stream().flatMap(Attribute::metrics).distinct().toList();
        }
    }

    /** A kind of interval. Its third attribute is its duration. */
    public record IntervalType(
            String name,
            EventType start,
            @Nullable Expr startsIf,
            EventType end,
            @Nullable Expr endsIf,
            List<Attribute> attributes)
            implements Table {}

    /** A condition, with its text and the line that it stands on. */
    public record Assertion(String text, int line, Expr condition) {}

    /** The settings of the {@code how} block. */
    public record How(Duration tick, Wire.Buffering buffering) {}

    public Table table(String owner) {
        return Stream.concat(events.stream(), intervals.stream())
                .filter(table -> table.name().equals(owner))
                .findFirst()
                .orElseThrow();
    }

    /** An event at a method is only counted, unless something reads its instances. */
    public boolean traces(EventType event) {
        return !event.atMethod()
                || event.attributes.size() > Attribute.BUILT_IN.size()
                || intervals.stream().anyMatch(interval -> interval.start.equals(event) || interval.end.equals(event))
                || assertions.stream()
                        .flatMap(one -> one.condition.fields(true))
                        .anyMatch(field -> field.owner().equals(event.name));
    }
}
