package dev.sonde.profile.jfr;

/** A chunk that does not follow the format. The message is a clause, for the caller to put in a sentence. */
public final class DamagedChunkException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final long offset;

    DamagedChunkException(String clause, long offset) {
        super(clause);
        this.offset = offset;
    }

    /** In bytes from the start of the chunk. */
    public long offset() {
        return offset;
    }
}
