package dev.sonde.vertical.explain;

import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Stack;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** How a sample's stack shows that its thread was adding to a metric. The methods are those that the agent times. */
enum StackEvidence {
    MONITOR("Object(Monitor|Synchronizer)::(enter|Enter).*"),
    LOCK("java\\.util\\.concurrent\\.locks\\.(Reentrant|Stamped).*"),
    PARK("java\\.util\\.concurrent\\.locks\\.LockSupport\\.park.*"),
    FILE_READ("(sun\\.nio\\.ch\\.FileChannelImpl|java\\.io\\.(RandomAccessFile|FileInputStream))\\.read"),
    FILE_WRITE("(sun\\.nio\\.ch\\.FileChannelImpl|java\\.io\\.(RandomAccessFile|FileOutputStream))\\.write"),
    FILE_SYNC(
            "(sun\\.nio\\.ch\\.FileChannelImpl|java\\.nio\\.MappedByteBuffer)\\.force|java\\.io\\.FileDescriptor\\.sync"),
    FILE("(sun\\.nio\\.(ch\\.File|fs\\.)|java\\.io\\.(File|UnixFile|RandomAccessFile)|java\\.nio\\.Mapped).*"),
    SOCKET_READ("sun\\.nio\\.ch\\.(NioSocket|SocketChannel)Impl\\.(read|blockingRead)"),
    SOCKET_WRITE("sun\\.nio\\.ch\\.(NioSocket|SocketChannel)Impl\\.(write|blockingWriteFully)"),
    JDBC(".*(Statement|Stmt|Conn)[^.]*\\.(execute(Query|(Large)?(Update|Batch))?|commit|rollback)"),
    POOL(".*\\.getConnection"),
    CLASS_LOADING(
            ".*\\.(<clinit>|loadClass|defineClass\\d?|forName)|SystemDictionary::.*|InstanceKlass::(link|initialize).*"),
    EXCEPTION("java\\.lang\\.Throwable\\.(<init>|fillInStackTrace)"),
    INTERPRETED_CODE(""),
    C1_CODE(""),
    NATIVE_CODE("");

    private static final Map<String, StackEvidence> BY_METRIC = Map.ofEntries(
            Map.entry("library.lock.wait", LOCK),
            Map.entry("library.park.wait", PARK),
            Map.entry("library.file.read", FILE_READ),
            Map.entry("library.file.write", FILE_WRITE),
            Map.entry("library.file.sync", FILE_SYNC),
            Map.entry("os.disk.wait", FILE),
            Map.entry("library.socket.read", SOCKET_READ),
            Map.entry("library.socket.write", SOCKET_WRITE),
            Map.entry("library.jdbc.time", JDBC),
            Map.entry("library.pool.wait", POOL),
            Map.entry("vm.class.time", CLASS_LOADING),
            Map.entry("vm.class.loads", CLASS_LOADING),
            Map.entry("library.exceptions", EXCEPTION),
            Map.entry("vm.code.interpreted", INTERPRETED_CODE),
            Map.entry("vm.code.c1", C1_CODE),
            Map.entry("native.time", NATIVE_CODE));

    private final Pattern methods;

    StackEvidence(String methods) {
        this.methods = Pattern.compile(methods);
    }

    /** Empty for a metric that is kept by thread, or that concerns all threads alike. */
    static Optional<StackEvidence> of(String metric) {
        return Optional.ofNullable(BY_METRIC.get(metric));
    }

    /** The samples that show it. */
    Event event() {
        return switch (this) {
            case EXCEPTION, INTERPRETED_CODE, C1_CODE, NATIVE_CODE -> Event.CPU;
            default -> Event.WALL;
        };
    }

    /** Whether its metric leaves out the threads that work for no use case at all. */
    boolean isInUseCasesOnly() {
        return this == PARK || this == SOCKET_READ || this == SOCKET_WRITE;
    }

    /** Finds the kinds of evidence in stacks, and caches those of each method. */
    static final class Finder {
        private final Map<Method, List<StackEvidence>> byMethod = new HashMap<>();

        Set<StackEvidence> in(Stack stack) {
            Set<StackEvidence> found = EnumSet.noneOf(StackEvidence.class);
            for (Frame frame : stack.frames()) {
                byMethod.computeIfAbsent(frame.method(), Finder::ofMethod).forEach(found::add);
            }
            if (found.contains(LOCK)) {
                found.remove(PARK);
            }
            // An inlined frame runs as the code that it lies in.
            stack.frames().stream()
                    .map(Frame::type)
                    .filter(type -> type != FrameType.INLINED)
                    .findFirst()
                    .map(type -> switch (type) {
                        case INTERPRETED -> INTERPRETED_CODE;
                        case C1 -> C1_CODE;
                        case NATIVE, KERNEL -> NATIVE_CODE;
                        default -> null;
                    })
                    .ifPresent(found::add);
            return found;
        }

        private static List<StackEvidence> ofMethod(Method method) {
            return Arrays.stream(values())
                    .filter(one -> one.methods.matcher(method.qualifiedName()).matches())
                    .toList();
        }
    }
}
