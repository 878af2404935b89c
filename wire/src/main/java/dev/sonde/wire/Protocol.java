package dev.sonde.wire;

/** The constants that both ends of the control channel share. */
public final class Protocol {
    /** Raised when either end sends something that an older one would silently ignore. Each refuses an older one. */
    public static final int VERSION = 2;

    /** Of uploads and code tables. */
    public static final int FLEET_FORMAT = 1;

    public static final String UPLOAD_TYPE = "application/x-sonde";

    /** The most characters in an application, release, cohort or use case. */
    public static final int MAX_LABEL_CHARS = 300;

    /** The executions of a group whose steps are kept one by one. */
    public static final int SEEN_EXECUTIONS = Long.SIZE;

    /** The HTTP header whose number ties a request to its trace. */
    public static final String REQUEST_HEADER = "Sonde-Request";

    /** In place of an instruction's number in a branch counter: the counter counts entries into the method. */
    public static final int ENTRY = -1;

    /** In place of an outlet in a branch counter: the counter counts all runs of the instruction. */
    public static final int RUNS = -1;

    /** Outside a search, a span's owner holds the id of its use case in so many low bits, and a serial number above. */
    public static final int USE_CASE_BITS = 20;

    /** The first bytes of a file that an agent writes by itself. The last is the version. */
    public static final String JOURNAL = "SONDE-AGENT\0\2";

    /** The most bytes in the token of a control port. */
    public static final int MAX_TOKEN_BYTES = 1024;

    /** What calls the method of {@code search --method}. It is no part of the application. */
    public static final String METHOD_SERVER = "dev/sonde/app/method/MethodServer";

    private Protocol() {}

    public static long useCaseOf(long owner) {
        return owner & ((1 << USE_CASE_BITS) - 1);
    }

    public static long methodId(int page, int index) {
        return ((long) page << 16) + index;
    }
}
