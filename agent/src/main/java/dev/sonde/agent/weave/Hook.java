package dev.sonde.agent.weave;

/** What a hooked method tells the tracker. Injected code passes the ordinal, a subject and sometimes a detail. */
public enum Hook {
    /** A servlet request is served. */
    SERVLET,
    /** A request of Jetty 12's own API is served. */
    JETTY,
    /** An exchange of the JDK's HTTP server is served. */
    JDK_HTTP,
    /** A handler of Netty's gets a message, which may be an HTTP request or a part of its body; the detail is its context. */
    NETTY,
    /** A use case begins that is named by a method or through the API; the subject is its name. */
    NAMED,
    /** A use case begins in a listener, a scheduled method or a test; the subject is that method's name. */
    ENTRY_METHOD,
    /** The statement that is the subject gets the detail as its SQL. */
    PREPARE,
    /** The statement that is the subject gets the detail as one more part of its batch. */
    BATCH,
    /** The statement is closed. */
    DISCARD,
    /** A statement runs until the hooked method ends; the detail is its SQL, unless it got that earlier. */
    EXECUTE,
    /** A transaction ends; the subject says how. */
    COMMIT,
    /** An HTTP request is sent and answered by the end of the hooked method; the detail may be its host. */
    SEND,
    /** The HTTP request that is the detail is answered when the subject, a future, completes. */
    SENT,
    /** The API closes the use case whose token is the subject. */
    CLOSE,
    /** The API adds the detail to the counter that the subject names. */
    COUNT,
    /** The API reports the event that the subject names, with its attributes as the detail. */
    EVENT,
    /** The API gives the present execution the detail as its consent or cohort, whichever the subject names. */
    TAG,
    /** A task or thread is handed over; the detail is the fork-join pool, if any. */
    HAND_OVER,
    /** A task is scheduled, perhaps for later. */
    SCHEDULE,
    /** A task that was handed over will not run. */
    WITHDRAW,
    /** A task or virtual thread runs, until the hooked method ends. */
    RUN,
    /** A platform thread runs, until the hooked method ends. */
    RUN_THREAD,
    /** A pool's worker takes a task, and runs it until it comes back for the next. */
    WORKER_TAKES,
    /** A worker is about to run a task; one that was idle when the plan began took it without a hook. */
    WORKER_RUNS,
    WORKER_RETURNS,
    MOUNT,
    UNMOUNT,
    /** A call that is timed until the hooked method ends; the subject names its metric. */
    TIMED,
    /** A thread parks until the hooked method ends; the subject is its blocker. */
    PARK,
    /** A Throwable is being constructed. */
    THROWABLE,
    /** The executor that is the subject takes a task. */
    EXECUTOR,
    /** The probe that the subject names fires now. */
    PROBE,
    /** The probe that the subject names fires when the hooked method ends. */
    PROBE_AT_EXIT
}
