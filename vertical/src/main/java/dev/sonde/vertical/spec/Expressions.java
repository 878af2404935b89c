package dev.sonde.vertical.spec;

import dev.sonde.common.Spelling;
import dev.sonde.profile.metric.MetricCatalogue;
import dev.sonde.vertical.grammar.SpecParser;
import dev.sonde.vertical.grammar.SpecParser.ExpressionContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Checks an expression against the names that are visible where it stands. */
final class Expressions {
    private static final List<String> AGGREGATES =
            List.of("count", "sum", "mean", "min", "max", "median", "p50", "p90", "p95", "p99", "p999");

    private final SpecificationText source;
    private final Map<String, Expr> names;
    private final boolean aggregates;

    /** With {@code aggregates}, the name of an event or interval alone stands for its first attribute. */
    Expressions(SpecificationText source, Map<String, Expr> names, boolean aggregates) {
        this.source = source;
        this.names = names;
        this.aggregates = aggregates;
    }

    Expr check(ExpressionContext context, Expr.Type wanted) {
        Expr expr = check(context);
        if (expr.type() != wanted) {
            throw source.error(
                    context,
                    "'" + source.textOf(context) + "' is " + word(expr.type()) + ", and " + word(wanted)
                            + " is needed here." + (wanted == Expr.Type.TRUTH ? " Compare it with something." : ""));
        }
        return expr;
    }

    private static String word(Expr.Type type) {
        return switch (type) {
            case NUMBER -> "a number";
            case TEXT -> "a string";
            case TRUTH -> "a condition";
        };
    }

    private Expr check(ExpressionContext context) {
        if (context instanceof SpecParser.GroupContext group) {
            return check(group.expression());
        }
        if (context instanceof SpecParser.LiteralContext literal) {
            String text = literal.getText();
            return literal.TEXT() != null
                    ? new Expr.Constant(Expr.Type.TEXT, text.substring(1, text.length() - 1))
                    : new Expr.Constant(Expr.Type.NUMBER, Quantities.of(literal.getStart(), source));
        }
        if (context instanceof SpecParser.CallContext call) {
            return call(call);
        }
        return context instanceof SpecParser.OperationContext operation ? operation(operation) : reference(context);
    }

    private Expr reference(ExpressionContext context) {
        String name = context.getText();
        String lower = name.toLowerCase(Locale.ROOT);
        Expr known = names.getOrDefault(name, MetricCatalogue.has(lower) ? names.get(lower) : null);
        if (known != null) {
            return known;
        }
        if (lower.equals("true") || lower.equals("false")) {
            return new Expr.Constant(Expr.Type.TRUTH, lower.equals("true") ? 1.0 : 0.0);
        }
        String near = MetricCatalogue.has(lower)
                ? " Give the event an attribute that reads it, and use that."
                : Spelling.suggestion(name, names.keySet());
        throw source.error(
                context,
                "'" + name + "' is not known here."
                        + (near.isEmpty() ? " Declare it first; 'sonde metrics' lists the metrics." : near));
    }

    private Expr operation(SpecParser.OperationContext context) {
        String operator = context.op.getText();
        if (operator.equals("==") || operator.equals("!=")) {
            Expr left = check(context.expression(0));
            return new Expr.Operation(
                    Expr.Type.TRUTH, operator, List.of(left, check(context.expression(1), left.type())));
        }
        Expr.Type operands = List.of("&&", "||", "!").contains(operator) ? Expr.Type.TRUTH : Expr.Type.NUMBER;
        return new Expr.Operation(
                "+-*/".contains(operator) ? Expr.Type.NUMBER : Expr.Type.TRUTH,
                operator,
                context.expression().stream().map(one -> check(one, operands)).toList());
    }

    private Expr call(SpecParser.CallContext call) {
        String function = call.name().getText().toLowerCase(Locale.ROOT);
        if (function.equals("abs")) {
            return new Expr.Operation(Expr.Type.NUMBER, function, List.of(check(call.expression(), Expr.Type.NUMBER)));
        }
        if (!AGGREGATES.contains(function)) {
            throw source.error(
                    call,
                    "There is no function '" + function + "'." + Spelling.suggestion(function, AGGREGATES)
                            + " There are abs, " + String.join(", ", AGGREGATES) + ".");
        }
        if (!aggregates) {
            throw source.error(
                    call, function + " works only in an assertion, and not inside another statistic. Move it there.");
        }
        Expressions inside = new Expressions(source, names, false);
        Expr instances = function.equals("count") ? names.get(call.expression().getText() + ".time") : null;
        Expr of = instances != null
                ? instances
                : function.equals("count")
                        ? inside.check(call.expression(), Expr.Type.TRUTH)
                        : inside.check(call.expression(), Expr.Type.NUMBER);
        return new Expr.Aggregate(function, ownerOf(of, call), of);
    }

    /** The event or interval whose instances an expression ranges over; empty for steps of time, or for nothing. */
    String ownerOf(Expr expr, ExpressionContext context) {
        List<String> owners = expr.parts(false)
                .flatMap(part -> part instanceof Expr.Field field
                        ? Stream.of(field.owner())
                        : part instanceof Expr.Reading ? Stream.of("") : Stream.empty())
                .distinct()
                .toList();
        if (owners.size() > 1) {
            throw source.error(
                    context,
                    "This mixes values that do not belong together one by one. Put each inside a statistic of its own, such as mean(...).");
        }
        return owners.isEmpty() ? "" : owners.get(0);
    }
}
