package dev.sonde.profile.scope;

import dev.sonde.profile.Frame;
import dev.sonde.profile.Stack;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The kinds of HotSpot's own threads. They run no Java code, so no method can be blamed for their time. */
public enum JvmThread {
    COMPILER("C[12] CompilerThre.*", Set.of("CompileBroker::compiler_thread_loop")),

    /** The parallel workers (of JDK 8, up to 17, and from 18), the concurrent threads, and the VM thread, on which Serial collects. */
    GC(
            "GC Thread#\\d+|G1 .*|Z(Worker|Driver|Director).*|Shenandoah .*|VM Thread",
            Set.of(
                    "GCTaskThread::run",
                    "GangWorker::loop",
                    "GangWorker::run",
                    "WorkerThread::run",
                    "ConcurrentGCThread::run",
                    "VMThread::run"));

    private final Pattern names;

    /** The functions in which such threads start. */
    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> entries;

    JvmThread(String names, Set<String> entries) {
        this.names = Pattern.compile(names);
        this.entries = entries;
    }

    /** The same costs under the words that results use: {@code compiler} and {@code gc}. */
    public static Map<String, Double> byWord(Map<JvmThread, Double> costs) {
        Map<String, Double> named = new TreeMap<>();
        costs.forEach((thread, cost) -> named.put(thread.name().toLowerCase(Locale.ROOT), cost));
        return named;
    }

    /** Tells by the stack alone, since many formats do not name threads. */
    public boolean ran(Stack stack) {
        for (Frame frame : stack.frames()) {
            if (entries.contains(frame.method().name())) {
                return true;
            }
        }
        return false;
    }

    public static Optional<JvmThread> of(Stack stack) {
        return COMPILER.ran(stack) ? Optional.of(COMPILER) : GC.ran(stack) ? Optional.of(GC) : Optional.empty();
    }

    /** For a JVM whose library has no symbols. An application's thread could have such a name too, but it has Java frames. */
    public static Optional<JvmThread> named(String thread) {
        return COMPILER.names.matcher(thread).matches()
                ? Optional.of(COMPILER)
                : GC.names.matcher(thread).matches() ? Optional.of(GC) : Optional.empty();
    }
}
