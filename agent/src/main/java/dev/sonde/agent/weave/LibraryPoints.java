package dev.sonde.agent.weave;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import dev.sonde.agent.hook.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where the metrics of the library layer are taken. Only those of a plan are woven. */
final class LibraryPoints {
    static final List<String> EXECUTES = List.of(
            "execute", "executeQuery", "executeUpdate", "executeLargeUpdate", "executeBatch", "executeLargeBatch");
    static final String STATEMENT = "executeQuery\\(.*\\)Ljava/sql/ResultSet;";
    static final String CONNECTION = "prepareStatement\\(Ljava/lang/String;\\)Ljava/sql/PreparedStatement;";
    private static final String DATA_SOURCE =
            "getConnection\\(Ljava/lang/String;Ljava/lang/String;\\)Ljava/sql/Connection;";

    private final List<String> metrics;
    private final Map<String, List<HookPoint>> inJdk = new HashMap<>();

    /** Told by the methods that they declare, since learning a class's interfaces would load them. */
    private final List<HookPoint> inDrivers = new ArrayList<>();

    /** With {@code outcalls}, statements have a hook already, which also feeds their metric. */
    LibraryPoints(List<String> metrics, boolean outcalls) {
        this.metrics = metrics;
        String channel = "sun/nio/ch/FileChannelImpl";
        String random = "java/io/RandomAccessFile";
        timed("library.file.read", List.of(channel, random, "java/io/FileInputStream"), "read");
        timed("library.file.write", List.of(channel, random, "java/io/FileOutputStream"), "write");
        timed(
                "library.file.sync",
                List.of(channel, "java/io/FileDescriptor", "java/nio/MappedByteBuffer"),
                "force",
                "sync");
        List<String> sockets = List.of("sun/nio/ch/NioSocketImpl", "sun/nio/ch/SocketChannelImpl");
        timed("library.socket.read", sockets, "read", "blockingRead");
        timed("library.socket.write", sockets, "write", "blockingWriteFully");
        if (!outcalls) {
            inDriver("library.jdbc.time", STATEMENT, EXECUTES.toArray(String[]::new));
            inDriver("library.jdbc.time", CONNECTION, "commit", "rollback");
        }
        inDriver("library.pool.wait", DATA_SOURCE, "getConnection");
        if (metrics.contains("library.lock.wait") || metrics.contains("library.park.wait")) {
            for (String method : List.of("park", "parkNanos", "parkUntil")) {
                List<HookPoint> points = of("java/util/concurrent/locks/LockSupport");
                points.add(HookPoint.around(method, "\\(L.*", Hook.PARK, Operand.parameter(0)));
                points.add(HookPoint.around(method, "\\(J?\\)V", Hook.PARK, Operand.text("")));
            }
        }
        if (metrics.contains("library.exceptions")) {
            // None of its constructors calls another.
            of("java/lang/Throwable").add(HookPoint.entry("<init>", HookPoint.ANY, Hook.THROWABLE, Operand.text("")));
        }
        if (metrics.contains("library.executor.queue")) {
            of("java/util/concurrent/ThreadPoolExecutor")
                    .add(HookPoint.entry("execute", HookPoint.ANY, Hook.EXECUTOR, Operand.THIS));
        }
    }

    private void timed(String metric, List<String> classes, String... methods) {
        if (metrics.contains(metric)) {
            for (String className : classes) {
                for (String method : methods) {
                    of(className).add(timed(metric, method));
                }
            }
        }
    }

    private void inDriver(String metric, String sibling, String... methods) {
        if (metrics.contains(metric)) {
            for (String method : methods) {
                inDrivers.add(timed(metric, method).beside(sibling));
            }
        }
    }

    private static HookPoint timed(String metric, String method) {
        return HookPoint.around(method, HookPoint.ANY, Hook.TIMED, Operand.text(metric));
    }

    private List<HookPoint> of(String className) {
        return inJdk.computeIfAbsent(className, absent -> new ArrayList<>());
    }

    List<HookPoint> in(String className, boolean ofJdk) {
        return ofJdk ? inJdk.getOrDefault(className, List.of()) : inDrivers;
    }
}
