package dev.sonde.agent.weave;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A place for a hook.
 *
 * @param subject the local variable that holds the subject
 * @param name the subject, where that is a constant
 * @param sibling the name and descriptor of a method that the class must have as well
 */
record HookPoint(
        String method,
        Pattern descriptor,
        Hook hook,
        Placement placement,
        int subject,
        @Nullable String name,
        @Nullable Pattern sibling) {
    enum Placement {
        ENTRY,
        /** At entry, with {@code this} as the detail. */
        ENTRY_OF_POOL,
        /** At entry, on the first task of the worker in the subject's variable. */
        FIRST_TASK,
        /** At entry, with the next variable as the detail. */
        ENTRY_OF_PAIR,
        /** At each return, with the hook's token in place of the returned value. */
        TOKEN,
        RETURN,
        /** At each return, on the returned value. */
        RESULT,
        /** At each return, on the returned value, with what the subject's variable held at entry as the detail. */
        RESULT_OF_CALL,
        /** At entry, and again however the method ends. */
        AROUND,
        /** The same, with the next variable as the detail. */
        AROUND_PAIR,
        /** The same, with the variable before as the detail. */
        AROUND_SECOND
    }

    static final String ANY = ".*";
    /** Stands for each of the {@link EntryMethods}, whose own name is the subject. */
    static final HookPoint ENTRY_METHOD = named("", ANY, Hook.ENTRY_METHOD, Placement.AROUND, "");

    private static final Set<Hook> OF_INSTANCES = EnumSet.of(
            Hook.SERVLET, Hook.JETTY, Hook.NETTY, Hook.PREPARE, Hook.BATCH, Hook.DISCARD, Hook.EXECUTE, Hook.SEND);

    private static final String RUNNABLE = "\\(Ljava/lang/Runnable;\\).*";
    private static final String SERVLET_PAIR = "\\(L[^;]*servlet/(http/Http)?ServletRequest;L[^;]*ServletResponse;";

    /** Matched by the ends of type names, which shading leaves alone; javax and jakarta are alike in this. */
    private static final List<HookPoint> SERVERS = List.of(
            at("service", SERVLET_PAIR + "\\)V", Hook.SERVLET, Placement.AROUND, 1),
            at("doFilter", SERVLET_PAIR + "(L[^;]*FilterChain;)?\\)V", Hook.SERVLET, Placement.AROUND, 1),
            at(
                    "handle",
                    "\\(Ljava/lang/String;L[^;]*jetty/server/Request;L[^;]*HttpServletRequest;L[^;]*;\\)V",
                    Hook.SERVLET,
                    Placement.AROUND,
                    3),
            at(
                    "handle",
                    "\\(L[^;]*jetty/server/Request;L[^;]*jetty/server/Response;L[^;]*Callback;\\)Z",
                    Hook.JETTY,
                    Placement.AROUND,
                    1),
            at(
                    "channelRead",
                    "\\(L[^;]*/ChannelHandlerContext;Ljava/lang/Object;\\)V",
                    Hook.NETTY,
                    Placement.AROUND_SECOND,
                    2));

    /**
     * A worker's loop is already running when the agent attaches, and keeps its old code, so the hooks are in the
     * methods that the loop calls. Methods that a JDK version lacks simply do not match.
     */
    private static final Map<String, List<HookPoint>> JDK = Map.of(
            "com/sun/net/httpserver/Filter$Chain",
            List.of(at("doFilter", ANY, Hook.JDK_HTTP, Placement.AROUND, 1)),
            "java/util/concurrent/ThreadPoolExecutor",
            List.of(
                    at("execute", RUNNABLE, Hook.HAND_OVER, Placement.ENTRY, 1),
                    at("reject", RUNNABLE, Hook.WITHDRAW, Placement.ENTRY, 1),
                    at("remove", RUNNABLE, Hook.WITHDRAW, Placement.ENTRY, 1),
                    at("runWorker", ANY, Hook.WORKER_TAKES, Placement.FIRST_TASK, 1),
                    at("getTask", ANY, Hook.WORKER_RETURNS, Placement.ENTRY, 0),
                    at("getTask", ANY, Hook.WORKER_TAKES, Placement.RESULT, 0),
                    at("beforeExecute", ANY, Hook.WORKER_RUNS, Placement.ENTRY, 2),
                    at("processWorkerExit", ANY, Hook.WORKER_RETURNS, Placement.ENTRY, 0)),
            "java/util/concurrent/ScheduledThreadPoolExecutor",
            List.of(at("delayedExecute", ANY, Hook.SCHEDULE, Placement.ENTRY, 1)),
            "java/util/concurrent/ForkJoinPool",
            List.of(
                    at("externalSubmit", "\\(L[^;]*ForkJoinTask;\\).*", Hook.HAND_OVER, Placement.ENTRY_OF_POOL, 1),
                    at("poolSubmit", "\\(ZL[^;]*ForkJoinTask;\\).*", Hook.HAND_OVER, Placement.ENTRY_OF_POOL, 2)),
            "java/util/concurrent/ForkJoinTask",
            List.of(
                    at("fork", ANY, Hook.HAND_OVER, Placement.ENTRY, 0),
                    at("doExec", ANY, Hook.RUN, Placement.AROUND, 0)),
            "java/lang/Thread",
            List.of(
                    at("start", ANY, Hook.HAND_OVER, Placement.ENTRY, 0),
                    at("run", "\\(\\)V", Hook.RUN_THREAD, Placement.AROUND, 0)),
            "java/lang/VirtualThread",
            List.of(
                    at("start", "\\(L.*", Hook.HAND_OVER, Placement.ENTRY, 0),
                    at("run", RUNNABLE, Hook.RUN, Placement.AROUND, 0),
                    at("mount", ANY, Hook.MOUNT, Placement.ENTRY, 0),
                    at("unmount", ANY, Hook.UNMOUNT, Placement.RETURN, 0)));

    /** Its event loops and executor groups, by the simple names of their classes. */
    private static final Map<String, List<HookPoint>> IN_NETTY = Map.of(
            "SingleThreadEventExecutor", List.of(at("execute", RUNNABLE, Hook.HAND_OVER, Placement.ENTRY, 1)),
            "AbstractEventExecutor", List.of(at("runTask", RUNNABLE, Hook.RUN, Placement.AROUND, 0)));

    private static final String API_CLASS = "dev/sonde/api/Link";
    private static final List<HookPoint> API = List.of(
            at("begin", ANY, Hook.NAMED, Placement.TOKEN, 0),
            at("end", ANY, Hook.CLOSE, Placement.ENTRY, 0),
            at("count", ANY, Hook.COUNT, Placement.ENTRY_OF_PAIR, 0),
            at("tag", ANY, Hook.TAG, Placement.ENTRY_OF_PAIR, 0),
            at("event", ANY, Hook.EVENT, Placement.ENTRY_OF_PAIR, 0));

    static HookPoint at(String method, String descriptor, Hook hook, Placement placement, int subject) {
        return new HookPoint(method, Pattern.compile(descriptor), hook, placement, subject, null, null);
    }

    /** A hook whose subject is the given name. */
    static HookPoint named(String method, String descriptor, Hook hook, Placement placement, String name) {
        return new HookPoint(method, Pattern.compile(descriptor), hook, placement, 0, name, null);
    }

    HookPoint beside(String nameAndDescriptor) {
        return new HookPoint(method, descriptor, hook, placement, subject, name, Pattern.compile(nameAndDescriptor));
    }

    /** The places that every plan looks for in a class. */
    static List<HookPoint> in(String className, boolean ofJdk) {
        if (ofJdk) {
            return JDK.getOrDefault(className, List.of());
        }
        // Netty's other handlers may see a request that they then replace, as by one with its body.
        if (className.contains("io/netty/") && !className.endsWith("/SimpleChannelInboundHandler")) {
            return IN_NETTY.getOrDefault(className.substring(className.lastIndexOf('/') + 1), List.of());
        }
        return className.endsWith(API_CLASS) ? API : SERVERS;
    }

    boolean matches(ClassNode owner, MethodNode candidate) {
        int unfit = Opcodes.ACC_BRIDGE | Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE;
        return (hook == Hook.ENTRY_METHOD ? EntryMethods.contains(owner, candidate) : method.equals(candidate.name))
                && (hook == Hook.THROWABLE || !candidate.name.startsWith("<"))
                && (candidate.access & (OF_INSTANCES.contains(hook) ? unfit | Opcodes.ACC_STATIC : unfit)) == 0
                && descriptor.matcher(candidate.desc).matches()
                && (sibling == null || declares(owner, sibling));
    }

    /** This point as it goes into a method that it matches. */
    HookPoint within(ClassNode owner, MethodNode matched) {
        return hook == Hook.ENTRY_METHOD
                ? named(
                        matched.name,
                        ANY,
                        hook,
                        placement,
                        String.join(".", owner.name.replace('/', '.'), matched.name))
                : this;
    }

    private static boolean declares(ClassNode owner, Pattern wanted) {
        for (MethodNode method : owner.methods) {
            if (wanted.matcher(method.name.concat(method.desc)).matches()) {
                return true;
            }
        }
        return false;
    }
}
