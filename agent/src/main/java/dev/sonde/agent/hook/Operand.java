package dev.sonde.agent.hook;

/** A value that injected code passes to its hook. Reading one runs no code of the host. */
public record Operand(Kind kind, int index, int flagIndex, String text) {
    /** Where the value comes from. */
    public enum Kind {
        NONE,
        THIS,
        /** The parameter with the index, counted from 0, as it was when the method began. */
        PARAMETER,
        /** The value that the method returns. */
        RESULT,
        /** The text. */
        TEXT,
        /** The first task of the pool's worker that is the parameter with the index. */
        FIRST_TASK,
        /** The bits of the primitive parameter with the index, folded into an int. */
        BITS,
        /** The index itself. */
        NUMBER,
        /** Twice the int parameter with the index, plus one if the boolean parameter with the flag's index is true. */
        NUMBER_AND_FLAG
    }

    public static final Operand NONE = new Operand(Kind.NONE, 0, 0, "");
    public static final Operand THIS = new Operand(Kind.THIS, 0, 0, "");
    public static final Operand RESULT = new Operand(Kind.RESULT, 0, 0, "");
    public static final Operand FIRST_TASK = new Operand(Kind.FIRST_TASK, 0, 0, "");

    public static Operand parameter(int index) {
        return new Operand(Kind.PARAMETER, index, 0, "");
    }

    public static Operand bitsOf(int parameter) {
        return new Operand(Kind.BITS, parameter, 0, "");
    }

    public static Operand text(String text) {
        return new Operand(Kind.TEXT, 0, 0, text);
    }

    /** The number must not be negative. */
    public static Operand number(int number) {
        return new Operand(Kind.NUMBER, number, 0, "");
    }

    public static Operand numberAndFlag(int numberParameter, int flagParameter) {
        return new Operand(Kind.NUMBER_AND_FLAG, numberParameter, flagParameter, "");
    }
}
