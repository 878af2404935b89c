package dev.sonde.wire;

/** The constants that both ends of the control channel share. */
public final class Protocol {
    /** Raised when a tool needs something that an older agent would silently ignore. */
    public static final int VERSION = 1;

    /** The HTTP header whose number ties a request to its trace. */
    public static final String REQUEST_HEADER = "Sonde-Request";

    /** As a flow counter's instruction: the method's entry. */
    public static final int ENTRY = -1;

    /** As a flow counter's outlet: all runs of the instruction. */
    public static final int RUNS = -1;

    private Protocol() {}

    public static long methodId(int page, int index) {
        return ((long) page << 16) + index;
    }
}
