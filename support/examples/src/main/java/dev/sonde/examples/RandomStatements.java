package dev.sonde.examples;

import java.util.List;
import java.util.Random;

/** Makes up Java statements over the ints {@code a} and {@code b}, the string {@code w} and the table {@code DATA}. */
record RandomStatements(Random random) {
    private static final List<String> OPERATORS = List.of("+", "-", "^", "*", "|", "&");

    String next(boolean loop) {
        if (loop) {
            return "for (int i = 0; i < " + (12 + random.nextInt(24)) + "; i++) { " + change("a", "i") + " "
                    + change("b", "a") + " }";
        }
        return switch (random.nextInt(4)) {
            case 0 -> "if (" + value(1, "b") + " > " + value(0, "b") + ") " + change("a", "b");
            case 1 ->
                "if ((a & " + (1 << random.nextInt(9)) + ") == 0) " + change("a", "b") + " else " + change("b", "a");
            case 2 ->
                "switch (b & 3) { case 0 -> " + change("a", "b") + " case 1 -> " + change("b", "a") + " default -> "
                        + change("a", "b") + " }";
            default -> change("b", "a");
        };
    }

    private String change(String variable, String other) {
        return variable + " " + OPERATORS.get(random.nextInt(3)) + "= " + value(2, other) + ";";
    }

    private String value(int depth, String other) {
        if (depth == 0) {
            return List.of("a", "b", other, "w.length()", Integer.toString(3 + random.nextInt(9000)))
                    .get(random.nextInt(5));
        }
        String inner = value(depth - 1, other);
        return switch (random.nextInt(7)) {
            case 0 -> "DATA[" + inner + " & 1023]";
            case 1 -> "Integer.rotateLeft(" + inner + ", " + (1 + random.nextInt(30)) + ")";
            case 2 -> "(" + inner + " >>> " + (1 + random.nextInt(9)) + ")";
            default ->
                "(" + inner + " " + OPERATORS.get(random.nextInt(OPERATORS.size())) + " " + value(depth - 1, other)
                        + ")";
        };
    }
}
