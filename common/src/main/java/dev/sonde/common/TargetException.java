package dev.sonde.common;

/** The measured JVM or the server failed. The message is a sentence for the user, with the cause and the remedy. */
public final class TargetException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public TargetException(String message) {
        super(message);
    }

    public TargetException(String message, Throwable cause) {
        super(message, cause);
    }
}
