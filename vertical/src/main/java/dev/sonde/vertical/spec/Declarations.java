package dev.sonde.vertical.spec;

import dev.sonde.common.InputException;
import dev.sonde.common.Spelling;
import dev.sonde.profile.metric.Measures;
import dev.sonde.profile.metric.Metric;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.vertical.grammar.SpecParser;
import dev.sonde.vertical.spec.Expr.Side;
import dev.sonde.vertical.spec.Specification.Assertion;
import dev.sonde.vertical.spec.Specification.Attribute;
import dev.sonde.vertical.spec.Specification.EventType;
import dev.sonde.vertical.spec.Specification.IntervalType;
import dev.sonde.vertical.spec.Specification.Origin;
import dev.sonde.vertical.spec.Specification.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a specification's declarations in their order. A name must be declared before it is used. */
final class Declarations {
    private static final int MAX_NAMES = 200;
    private static final int MAX_ATTRIBUTES = 32;
    private static final String THREAD_SWITCH = "ThreadSwitch";
    private static final List<String> OF_SWITCH = List.of("fromThread", "toThread", "processor");
    private static final Map<String, String> KNOWN_COUNTERS = new TreeMap<>(Map.of(
            "Cyc", "hardware.cycles",
            "Inst", "hardware.instructions",
            "CacheMisses", "hardware.cache.misses",
            "BranchMisses", "hardware.branch.misses",
            "BytesAllocated", "vm.alloc.bytes",
            "CpuTime", "os.cpu.time"));

    private final SpecificationText source;
    private final HowSettings settings;
    private final Set<String> declared = new HashSet<>();
    private final Set<String> measured = new TreeSet<>();
    private final Map<String, Expr> counters = new LinkedHashMap<>();
    private final Map<String, EventType> events = new LinkedHashMap<>();
    private final List<IntervalType> intervals = new ArrayList<>();
    private final Map<String, Expr> computed = new LinkedHashMap<>();
    private final List<Assertion> assertions = new ArrayList<>();
    private boolean sampled;

    private Declarations(SpecificationText source) {
        this.source = source;
        settings = new HowSettings(source);
        MetricCatalogue.names().forEach(name -> counters.put(name, new Expr.Reading(name)));
    }

    static Specification check(String text, String file) {
        Declarations all = new Declarations(new SpecificationText(text, file));
        SpecParser.FileContext tree = all.source.parse();
        tree.declaration().forEach(all::add);
        return new Specification(
                tree.name().getText(),
                text,
                all.measured,
                all.sampled,
                List.copyOf(all.events.values()),
                all.intervals,
                all.computed,
                all.assertions,
                all.settings.how());
    }

    private void add(SpecParser.DeclarationContext declaration) {
        if (declaration instanceof SpecParser.CounterContext counter) {
            counter(counter);
        } else if (declaration instanceof SpecParser.MeasureContext measure) {
            measure.pattern().forEach(this::measure);
        } else if (declaration instanceof SpecParser.EventContext event) {
            events.put(declare(event.name()), event(event));
        } else if (declaration instanceof SpecParser.IntervalContext interval) {
            intervals.add(interval(interval));
        } else if (declaration instanceof SpecParser.ComputedContext metric) {
            computed.put(
                    declare(metric.name()),
                    new Expressions(source, overTime(), false).check(metric.expression(), Expr.Type.NUMBER));
        } else if (declaration instanceof SpecParser.AssertionContext assertion) {
            assertion(assertion.expression());
        } else if (declaration instanceof SpecParser.HowContext how) {
            how.setting().forEach(settings::add);
        }
    }

    private String declare(SpecParser.NameContext name) {
        if (!declared.add(name.getText())) {
            throw source.error(name, "'" + name.getText() + "' is declared twice. Rename one.");
        }
        if (declared.size() > MAX_NAMES) {
            throw source.error(name, "A specification may declare " + MAX_NAMES + " names. Split it.");
        }
        return name.getText();
    }

    private void counter(SpecParser.CounterContext counter) {
        String name = declare(counter.name());
        String metric = counter.path() != null
                ? counter.path().getText().toLowerCase(Locale.ROOT)
                : KNOWN_COUNTERS.entrySet().stream()
                        .filter(known -> known.getKey().equalsIgnoreCase(name))
                        .map(Map.Entry::getValue)
                        .findAny()
                        .orElse("");
        if (counter.path() == null && metric.isEmpty()) {
            throw source.error(
                    counter.name(),
                    "'" + name + "' is no built-in counter." + Spelling.suggestion(name, KNOWN_COUNTERS.keySet())
                            + " Any metric can be one, as in: " + name + " = os.faults.minor;");
        }
        if (!MetricCatalogue.has(metric)) {
            throw source.error(
                    counter.path(),
                    "There is no metric '" + metric + "'." + Spelling.suggestion(metric, MetricCatalogue.names())
                            + " 'sonde metrics' lists them.");
        }
        String layer = metric.startsWith("hardware.") ? "hardware" : "software";
        if (!counter.layer.getText().equalsIgnoreCase(layer)) {
            throw source.error(counter, metric + " is a " + layer + " counter. Write '" + layer + " counter'.");
        }
        counters.put(name, new Expr.Reading(metric));
        measured.add(metric);
    }

    private void measure(SpecParser.PatternContext pattern) {
        try {
            if (pattern.getText().equalsIgnoreCase("samples")) {
                sampled = true;
            } else {
                measured.addAll(MetricCatalogue.matching(pattern.getText()));
            }
        } catch (InputException unknown) {
            throw source.error(pattern, String.valueOf(unknown.getMessage()));
        }
    }

    private EventType event(SpecParser.EventContext event) {
        String name = event.name().getText();
        List<Attribute> attributes = new ArrayList<>(
                Attribute.BUILT_IN.stream().map(Attribute::given).toList());
        EventType type = origin(event, attributes);
        Map<String, Expr> visible = new LinkedHashMap<>(counters);
        visible.values()
                .removeIf(counter -> counter.metrics()
                        .anyMatch(metric -> MetricCatalogue.of(metric).kind() == Metric.Kind.RATIO));
        for (SpecParser.AttributeContext attribute : event.attribute()) {
            String field = attribute.name().getText();
            boolean supplied = type.origin() == Origin.FLIGHT
                    || type.origin() == Origin.API
                    || (type.origin() == Origin.SWITCH && OF_SWITCH.contains(field));
            if (attribute.expression() == null && !supplied && !Attribute.BUILT_IN.contains(field)) {
                throw source.error(
                        attribute.name(),
                        name + " has no value for '" + field + "'."
                                + Spelling.suggestion(field, type.origin() == Origin.SWITCH ? OF_SWITCH : List.of())
                                + " Give it one, as in: " + field + " = os.cpu.time;");
            }
            addAttribute(attribute, name, attributes, visible);
        }
        return type;
    }

    private EventType origin(SpecParser.EventContext event, List<Attribute> attributes) {
        String name = event.name().getText();
        if (event.source() instanceof SpecParser.AtMethodContext method) {
            if (method.path().name().size() < 2) {
                throw source.error(
                        method.path(), "Write the method with its class, as in com.example.Outer$Inner.name.");
            }
            Origin side = method.side.getText().equalsIgnoreCase("entry") ? Origin.ENTRY : Origin.EXIT;
            return new EventType(name, side, method.path().getText(), 0, attributes);
        }
        if (event.source() instanceof SpecParser.InFlightContext flight) {
            long nanos = flight.NUMBER() == null ? 0 : Quantities.nanos(flight.NUMBER(), source);
            return new EventType(name, Origin.FLIGHT, flight.path().getText(), nanos, attributes);
        }
        if (event.source() instanceof SpecParser.OnTimerContext timer) {
            long nanos = Quantities.nanos(timer.NUMBER(), source);
            if (nanos < Measures.SHORTEST_TICK.toNanos()) {
                throw source.error(timer, "A timer's period must be 10ms or more.");
            }
            return new EventType(name, Origin.TIMER, "", nanos, attributes);
        }
        if (event.source() instanceof SpecParser.FromApiContext api) {
            String quoted = api.TEXT().getText();
            return new EventType(name, Origin.API, quoted.substring(1, quoted.length() - 1), 0, attributes);
        }
        if (!name.equalsIgnoreCase(THREAD_SWITCH)) {
            throw source.error(
                    event.name(),
                    "'" + name + "' is no built-in event." + Spelling.suggestion(name, List.of(THREAD_SWITCH))
                            + " Any other needs its origin: on entry of METHOD, on exit of METHOD, on jfr EVENT, on timer 1s or on api \"NAME\".");
        }
        return new EventType(name, Origin.SWITCH, "", 0, attributes);
    }

    private IntervalType interval(SpecParser.IntervalContext interval) {
        String name = declare(interval.name());
        EventType start = eventOf(interval.start);
        EventType end = eventOf(interval.end);
        Map<String, Expr> visible = new LinkedHashMap<>();
        expose(start.name(), start.attributes(), Side.START, "start.", visible);
        Expr startsIf = condition(interval.start, visible);
        expose(end.name(), end.attributes(), Side.END, "end.", visible);
        Expr endsIf = condition(interval.end, visible);
        List<Attribute> attributes = new ArrayList<>(Stream.concat(Attribute.BUILT_IN.stream(), Stream.of("duration"))
                .map(Attribute::given)
                .toList());
        for (SpecParser.AttributeContext attribute : interval.attribute()) {
            if (attribute.expression() == null) {
                throw source.error(
                        attribute.name(), "An interval's attribute needs a value, as in: = end.time - start.time;");
            }
            addAttribute(attribute, name, attributes, visible);
        }
        return new IntervalType(name, start, startsIf, end, endsIf, attributes);
    }

    private EventType eventOf(SpecParser.BoundaryContext boundary) {
        String name = boundary.name().getText();
        EventType event = events.get(name);
        if (event == null) {
            throw source.error(
                    boundary.name(),
                    "There is no event '" + name + "'." + Spelling.suggestion(name, events.keySet())
                            + " An event is declared before its intervals.");
        }
        return event;
    }

    private @Nullable Expr condition(SpecParser.BoundaryContext boundary, Map<String, Expr> visible) {
        return boundary.expression() == null
                ? null
                : new Expressions(source, visible, false).check(boundary.expression(), Expr.Type.TRUTH);
    }

    private void addAttribute(
            SpecParser.AttributeContext attribute,
            String owner,
            List<Attribute> attributes,
            Map<String, Expr> visible) {
        String name = attribute.name().getText();
        if (attributes.stream().anyMatch(earlier -> earlier.name().equals(name))) {
            throw source.error(
                    attribute.name(),
                    owner + " has an attribute '" + name
                            + "' already, declared or built in. Rename or remove this one.");
        }
        if (attributes.size() >= MAX_ATTRIBUTES) {
            throw source.error(attribute, "An event or interval may have " + MAX_ATTRIBUTES + " attributes. Split it.");
        }
        String written = attribute.type().getText().toLowerCase(Locale.ROOT);
        Expr.Type type = written.equals("string")
                ? Expr.Type.TEXT
                : written.equals("boolean") ? Expr.Type.TRUTH : Expr.Type.NUMBER;
        expose(owner, attributes, Side.OWN, "", visible);
        Expr value = attribute.expression() == null
                ? null
                : new Expressions(source, visible, false).check(attribute.expression(), type);
        attributes.add(new Attribute(name, type, written.equals("int") || written.equals("long"), value));
    }

    private static void expose(
            String owner, List<Attribute> attributes, Side side, String prefix, Map<String, Expr> visible) {
        for (int i = 0; i < attributes.size(); i++) {
            visible.put(
                    prefix + attributes.get(i).name(),
                    new Expr.Field(attributes.get(i).type(), side, owner, i));
        }
    }

    private Map<String, Expr> overTime() {
        Map<String, Expr> visible = new LinkedHashMap<>(counters);
        computed.keySet().forEach(name -> visible.put(name, new Expr.Reading(name)));
        return visible;
    }

    private void assertion(SpecParser.ExpressionContext context) {
        Map<String, Expr> visible = overTime();
        Stream.<Table>concat(events.values().stream(), intervals.stream())
                .forEach(table -> expose(table.name(), table.attributes(), Side.OWN, table.name() + ".", visible));
        Expressions expressions = new Expressions(source, visible, true);
        Expr condition = expressions.check(context, Expr.Type.TRUTH);
        expressions.ownerOf(condition, context);
        assertions.add(new Assertion(source.textOf(context), context.getStart().getLine(), condition));
    }
}
