package dev.sonde.agent.hook;

/** What a hooked method tells the tracker. Injected code passes the ordinal, a subject, and sometimes a detail and a number. */
public enum Hook {
    /**
     * A server works on a request until the hooked method ends, and the request begins if it is new. For this hook and the
     * next five, the number is that of the framework, which knows what the subject and the detail are.
     */
    REQUEST(Group.SERVER),
    /** A server works on a request that has begun, until the hooked method ends. */
    REQUEST_CONTINUES(Group.SERVER),
    /** The application asks the server to finish a request, which the server then does on a thread of its own. */
    ANSWER_ORDERED(Group.SERVER),
    ANSWERED(Group.SERVER),
    /** A request is over, and if it was not answered yet, its connection has closed. */
    REQUEST_CLOSED(Group.SERVER),
    /** A router has matched the present request with a template. */
    ROUTE(Group.SERVER),
    /** A server is given the subject as the path of a context, a servlet or a handler. */
    MOUNTS_PATH(Group.USE_CASE),
    /** A servlet or filter gets the subject, a request, and the detail, its response. */
    SERVLET(Group.SERVER),
    /** The context in a Netty pipeline that is the subject passes on the detail, a message. */
    NETTY_READ(Group.NETTY),
    /** Netty encodes the detail, a part of an HTTP/1 message, in the context that is the subject. */
    NETTY_WRITE(Group.NETTY),
    /** A handler of Netty's, the subject, turns to the HTTP/1 request that it held back until the last was answered. */
    NETTY_NEXT(Group.NETTY),
    /** The channel of the Netty pipeline that is the subject has closed. */
    NETTY_CLOSED(Group.NETTY),
    /**
     * Netty has read the detail, the headers of an HTTP/2 stream. For this hook and the next three, the subject is the
     * handler's context and the number is the stream's id. Except for a reset, that is doubled, and is odd for the last frame.
     */
    HTTP2_HEADERS(Group.NETTY),
    HTTP2_DATA(Group.NETTY),
    /** Netty writes data, or the headers that are the detail. */
    HTTP2_WRITE(Group.NETTY),
    HTTP2_RESET(Group.NETTY),
    /** A use case begins that is named by a method or through the API; the subject is its name. */
    NAMED(Group.USE_CASE),
    /** A use case begins in a scheduled method or a test; the subject is that method's name. */
    ENTRY_METHOD(Group.USE_CASE),
    /** The same for a listener that gets a message, unless another listener passes that on to it. */
    LISTENER(Group.USE_CASE),
    /** The statement that is the subject gets the detail as its SQL. */
    PREPARE(Group.STATEMENT),
    /** The statement that is the subject gets a parameter: the detail or, without one, the number. */
    BIND(Group.STATEMENT),
    /** The statement that is the subject gets one more part of its batch, with the detail as its SQL if it has none yet. */
    BATCH(Group.STATEMENT),
    /** The statement is closed. */
    DISCARD(Group.STATEMENT),
    /** A statement runs, or a transaction ends, until the hooked method ends. The detail is the SQL, unless it was given earlier. */
    EXECUTE(Group.STATEMENT),
    /** An HTTP request is sent and answered by the end of the hooked method; the detail may be its host. */
    SEND(Group.HTTP_CLIENT),
    /** The HTTP request that is the detail is answered when the subject, a future, completes. */
    SENT(Group.HTTP_CLIENT),
    /**
     * The application builds a call that is made later. For this hook and the next two, the number is that of the client,
     * which knows what the subject is.
     */
    OUTCALL_BUILT(Group.REACTIVE_CLIENT),
    /** A client sets off a call that was built earlier, until the hooked method ends. */
    OUTCALL_RESUMES(Group.REACTIVE_CLIENT),
    /** The application sets off a call, until the hooked method ends. */
    OUTCALL_STARTS(Group.REACTIVE_CLIENT),
    /** The call that the subject stands for has its answer. */
    OUTCALL_ENDS(Group.REACTIVE_CLIENT),
    /** The gRPC call that is the subject begins. */
    GRPC_CALL(Group.REACTIVE_CLIENT),
    /** Spring's DatabaseClient has a connection for its next query. The subject holds it, and stands for that query. */
    R2DBC_CONNECTION(Group.REACTIVE_CLIENT),
    /** It turns the subject, a query, into a statement and executes that, until the hooked method ends. */
    R2DBC_QUERY(Group.REACTIVE_CLIENT),
    /** The subject, which may be a statement of R2DBC, is executed. Its results come after the hooked method has ended. */
    R2DBC_EXECUTE(Group.REACTIVE_CLIENT),
    /** The API closes the use case whose token is the subject. */
    CLOSE(Group.USE_CASE),
    /** The API adds the detail to the counter that the subject names. */
    COUNT(Group.MARK),
    /** The API reports the event that the subject names, with its attributes as the detail. */
    EVENT(Group.MARK),
    /** The API gives the present execution the detail as its consent or cohort, whichever the subject names. */
    TAG(Group.USE_CASE),
    /**
     * A task or thread is handed over to the detail, an executor that is known to run or withdraw it. For this hook and the
     * next three, the number tells the hooked method from others.
     */
    HAND_OVER(Group.TASK),
    /** A task is given to something that looks like an executor, and may never be seen again. */
    OFFER(Group.TASK),
    /** A task is given to a scheduled pool of the JDK, perhaps for later. */
    SCHEDULE(Group.TASK),
    /** The present execution waits for the subject, a callback or a delayed task, to be called. */
    AWAIT(Group.TASK),
    /** A task or callback is called, until the hooked method or call ends. */
    CALL(Group.TASK),
    /** The same, for a callback that will be called again. */
    CALL_REPEATEDLY(Group.TASK),
    /** A task that was handed over will not run. */
    WITHDRAW(Group.TASK),
    /** A task or virtual thread runs, until the hooked method ends. */
    RUN(Group.TASK),
    /** A platform thread runs, until the hooked method ends. */
    RUN_THREAD(Group.TASK),
    /** A pool's worker takes a task, and runs it until it comes back for the next. */
    WORKER_TAKES(Group.TASK),
    /** A worker is about to run a task; one that was idle when the plan began took it without a hook. */
    WORKER_RUNS(Group.TASK),
    WORKER_RETURNS(Group.TASK),
    MOUNT(Group.VIRTUAL_THREAD),
    UNMOUNT(Group.VIRTUAL_THREAD),
    /** A virtual thread is about to park, or to yield. */
    PARKING(Group.VIRTUAL_THREAD),
    /** A virtual thread has left its carrier, by a park or at a monitor, and no other carrier can take it yet. */
    SUSPENDED(Group.VIRTUAL_THREAD),
    /** A virtual thread has come back from a park, and runs on its own stack again. */
    UNPARKED(Group.VIRTUAL_THREAD),
    /** A call that is timed until the hooked method ends; the subject names its metric. */
    TIMED(Group.LIBRARY),
    /** A thread parks until the hooked method ends; the subject is its blocker. */
    PARK(Group.LIBRARY),
    /** A Throwable is being constructed. */
    THROWABLE(Group.LIBRARY),
    /** The executor that is the subject takes a task. */
    EXECUTOR(Group.LIBRARY),
    /** The probe that the subject names fires now. */
    PROBE(Group.SPECIFICATION),
    /** The probe that the subject names fires when the hooked method ends. */
    PROBE_AT_EXIT(Group.SPECIFICATION);

    /** The hooks that one class of the tracker handles. */
    public enum Group {
        SERVER,
        NETTY,
        USE_CASE,
        STATEMENT,
        HTTP_CLIENT,
        REACTIVE_CLIENT,
        MARK,
        TASK,
        VIRTUAL_THREAD,
        LIBRARY,
        SPECIFICATION
    }

    public final Group group;

    Hook(Group group) {
        this.group = group;
    }
}
