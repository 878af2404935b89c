package dev.sonde.common;

/** Bad usage or input. The message is a sentence for the user, with the cause, the position and the remedy. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}
