package dev.sonde.record;

import dev.sonde.record.agent.AgentSample;
import dev.sonde.wire.Wire;
import java.util.List;
import java.util.regex.Pattern;

/** Tells a server from a batch program, by the classes that it loads and by what its threads wait for. */
final class ServerSigns {
    /** Clients use these libraries too, but not these classes. */
    private static final Pattern CLASSES = Pattern.compile(
            ".*\\.netty\\.bootstrap\\.ServerBootstrap\\$ServerBootstrapAcceptor|org\\.xnio\\.nio\\.NioTcpServer");

    private static final Pattern ACCEPTING = Pattern.compile(
            "(java\\.net\\.ServerSocket|sun\\.nio\\.ch\\.ServerSocketChannelImpl)\\.accept|sun\\.net\\.httpserver\\.ServerImpl\\$Dispatcher\\.run");

    private ServerSigns() {}

    static boolean areIn(Wire.Batch report, List<AgentSample> samples) {
        return report.getClassesList().stream()
                        .anyMatch(woven -> CLASSES.matcher(woven.getName()).matches())
                || samples.stream()
                        // JMX listens in programs of any kind.
                        .filter(sample -> sample.state() == AgentSample.State.WAITING
                                && !sample.threadName().startsWith("RMI "))
                        .map(AgentSample::stack)
                        .distinct()
                        .flatMap(stack -> stack.frames().stream())
                        .anyMatch(frame -> ACCEPTING
                                .matcher(frame.method().qualifiedName())
                                .matches());
    }
}
