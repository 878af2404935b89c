package dev.sonde.agent.hook;

/** What a hooked method tells the tracker. Injected code passes the ordinal, a subject, and sometimes a detail and a number. */
public enum Hook {
    /**
     * A server works on a request until the hooked method ends, and the request begins if it is new. For this hook and the
     * next five, the number is that of the framework, which knows what the subject and the detail are.
     */
    REQUEST,
    /** A server works on a request that has begun, until the hooked method ends. */
    REQUEST_CONTINUES,
    /** The application asks the server to finish a request, which the server then does on a thread of its own. */
    ANSWER_ORDERED,
    ANSWERED,
    /** A request is over, and if it was not answered yet, its connection has closed. */
    REQUEST_CLOSED,
    /** A router has matched the present request with a template. */
    ROUTE,
    /** A server is given the subject as the path of a context, a servlet or a handler. */
    MOUNTS_PATH,
    /** A servlet or filter gets the subject, a request, and the detail, its response. */
    SERVLET,
    /** The context in a Netty pipeline that is the subject passes on the detail, a message. */
    NETTY_READ,
    /** Netty encodes the detail, a part of an HTTP/1 message, in the context that is the subject. */
    NETTY_WRITE,
    /** A handler of Netty's, the subject, turns to the HTTP/1 request that it held back until the last was answered. */
    NETTY_NEXT,
    /** The channel of the Netty pipeline that is the subject has closed. */
    NETTY_CLOSED,
    /**
     * Netty has read the detail, the headers of an HTTP/2 stream. For this hook and the next three, the subject is the
     * handler's context and the number is the stream's id. Except for a reset, that is doubled, and is odd for the last frame.
     */
    HTTP2_HEADERS,
    HTTP2_DATA,
    /** Netty writes data, or the headers that are the detail. */
    HTTP2_WRITE,
    HTTP2_RESET,
    /** A use case begins that is named by a method or through the API; the subject is its name. */
    NAMED,
    /** A use case begins in a scheduled method or a test; the subject is that method's name. */
    ENTRY_METHOD,
    /** The same for a listener that gets a message, unless another listener passes that on to it. */
    LISTENER,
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
    /**
     * The application builds a call that is made later. For this hook and the next two, the number is that of the client,
     * which knows what the subject is.
     */
    OUTCALL_BUILT,
    /** A client sets off a call that was built earlier, until the hooked method ends. */
    OUTCALL_RESUMES,
    /** The application sets off a call, until the hooked method ends. */
    OUTCALL_STARTS,
    /** The call that the subject stands for has its answer. */
    OUTCALL_ENDS,
    /** The gRPC call that is the subject begins. */
    GRPC_CALL,
    /** Spring's DatabaseClient has a connection for its next query. The subject holds it, and stands for that query. */
    R2DBC_CONNECTION,
    /** It turns the subject, a query, into a statement and executes that, until the hooked method ends. */
    R2DBC_QUERY,
    /** The subject, which may be a statement of R2DBC, is executed. Its results come after the hooked method has ended. */
    R2DBC_EXECUTE,
    /** The API closes the use case whose token is the subject. */
    CLOSE,
    /** The API adds the detail to the counter that the subject names. */
    COUNT,
    /** The API reports the event that the subject names, with its attributes as the detail. */
    EVENT,
    /** The API gives the present execution the detail as its consent or cohort, whichever the subject names. */
    TAG,
    /**
     * A task or thread is handed over to the detail, an executor that is known to run or withdraw it. For this hook and the
     * next three, the number tells the hooked method from others.
     */
    HAND_OVER,
    /** A task is given to something that looks like an executor, and may never be seen again. */
    OFFER,
    /** A task is given to a scheduled pool of the JDK, perhaps for later. */
    SCHEDULE,
    /** The present execution waits for the subject, a callback or a delayed task, to be called. */
    AWAIT,
    /** A task or callback is called, until the hooked method or call ends. */
    CALL,
    /** The same, for a callback that will be called again. */
    CALL_REPEATEDLY,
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
    /** A virtual thread is about to park, or to yield. */
    PARKING,
    /** A virtual thread has left its carrier, by a park or at a monitor, and no other carrier can take it yet. */
    SUSPENDED,
    /** A virtual thread has come back from a park, and runs on its own stack again. */
    UNPARKED,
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
