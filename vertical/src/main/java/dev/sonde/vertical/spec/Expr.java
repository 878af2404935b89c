package dev.sonde.vertical.spec;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A checked expression. Its value is a String or a Double: 1 and 0 for true and false, and NaN for none. */
public sealed interface Expr {
    /** What an expression yields. */
    enum Type {
        NUMBER,
        TEXT,
        TRUTH
    }

    Type type();

    /** A number, text or truth as it was written. */
    record Constant(Type type, Object value) implements Expr {}

    /** A metric of the catalogue or of the specification: its counter at an event, or else its value in a step. */
    record Reading(String metric) implements Expr {
        @Override
        public Type type() {
            return Type.NUMBER;
        }
    }

    /** An attribute, by its place among those of the event or interval {@code owner}. */
    record Field(Type type, Side side, String owner, int index) implements Expr {}

    /** Whose attribute a field is. */
    enum Side {
        OWN,
        START,
        END
    }

    /** An operator, or {@code abs}. */
    record Operation(Type type, String operator, List<Expr> operands) implements Expr {}

    /** A statistic over all instances of {@code owner}, or over all steps of time if that is empty. */
    record Aggregate(String function, String owner, Expr of) implements Expr {
        @Override
        public Type type() {
            return Type.NUMBER;
        }
    }

    /** This and all beneath it; what lies inside aggregates only if asked. */
    default Stream<Expr> parts(boolean insideAggregates) {
        List<Expr> children = this instanceof Operation operation
                ? operation.operands
                : this instanceof Aggregate aggregate && insideAggregates ? List.of(aggregate.of) : List.of();
        return Stream.concat(Stream.of(this), children.stream().flatMap(child -> child.parts(insideAggregates)));
    }

    default Stream<String> metrics() {
        return parts(true)
                .flatMap(part -> part instanceof Reading reading ? Stream.of(reading.metric) : Stream.empty());
    }

    default Stream<Field> fields(boolean insideAggregates) {
        return parts(insideAggregates).flatMap(part -> part instanceof Field field ? Stream.of(field) : Stream.empty());
    }

    /** {@code leaves} gives the values of readings, fields and aggregates. */
    default Object value(Function<Expr, Object> leaves) {
        if (this instanceof Constant constant) {
            return constant.value;
        }
        if (!(this instanceof Operation operation)) {
            return leaves.apply(this);
        }
        Object left = operation.operands.get(0).value(leaves);
        Object right = operation.operands.size() == 1
                ? left
                : operation.operands.get(1).value(leaves);
        if (left instanceof Double a && right instanceof Double b) {
            return operation.operands.size() == 1 ? apply(operation.operator, a) : apply(operation.operator, a, b);
        }
        return left instanceof String && right instanceof String
                ? truth(left.equals(right) == operation.operator.equals("=="))
                : Double.NaN;
    }

    default double number(Function<Expr, Object> leaves) {
        return value(leaves) instanceof Double number ? number : Double.NaN;
    }

    private static double apply(String operator, double a) {
        return operator.equals("-") ? -a : operator.equals("!") ? 1 - a : Math.abs(a);
    }

    private static double apply(String operator, double a, double b) {
        if (operator.equals("&&") && (a == 0 || b == 0)) {
            return 0;
        }
        if (operator.equals("||") && (a == 1 || b == 1)) {
            return 1;
        }
        if (Double.isNaN(a) || Double.isNaN(b)) {
            return Double.NaN;
        }
        return switch (operator) {
            case "+" -> a + b;
            case "-" -> a - b;
            case "*" -> a * b;
            case "/" -> b == 0 ? Double.NaN : a / b;
            case "<" -> truth(a < b);
            case "<=" -> truth(a <= b);
            case ">" -> truth(a > b);
            case ">=" -> truth(a >= b);
            case "==" -> truth(a == b);
            case "!=" -> truth(a != b);
            default -> a;
        };
    }

    private static double truth(boolean holds) {
        return holds ? 1 : 0;
    }
}
