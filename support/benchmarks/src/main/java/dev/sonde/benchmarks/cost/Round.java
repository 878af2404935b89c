package dev.sonde.benchmarks.cost;

import dev.sonde.benchmarks.measure.Alternation;
import dev.sonde.examples.Loopback;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.target.AgentSetup;
import dev.sonde.record.target.Attach;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trace.Tracer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Fresh JVMs, one for each mode, that are warmed one by one and then take short turns. */
final class Round {
    private static final int TURNS = 24;

    /** What one JVM cost. Memory is NaN where it was not read. */
    record Cost(double cpuMicrosPerRequest, double compilerMicrosPerRequest, double startMillis, double megabytes) {}

    private record Turn(long cpuNanos, long compilerNanos) {}

    private static final class Side implements AutoCloseable {
        final int requestsATurn;
        final ServerProcess server;
        final Load load;
        final @Nullable AgentSession tracing;

        Side(CostSetup setup, Workload workload, Mode mode, ServerProcess server, int port)
                throws IOException, InterruptedException {
            this.requestsATurn = mode.share(workload.requestsATurn);
            this.server = server;
            this.tracing = mode != Mode.TRACING
                    ? null
                    : AgentSession.start(
                            Attach.to(server.pid, AgentSetup.of(setup.checkout().agentJar()))
                                    .endpoint(),
                            Tracer.plan(
                                    workload.include.isEmpty() ? List.of() : List.of(workload.include), Fitness.TIME));
            this.load = new Load(workload, port);
        }

        /** A search collects after each generation, so a turn does too. */
        Turn turn() throws IOException, InterruptedException, ExecutionException {
            long compilerBefore = server.compilerNanos();
            long before = server.cpuNanos();
            load.send(requestsATurn);
            if (tracing != null && tracing.collect().executions().isEmpty()) {
                throw new IOException("No request was traced.");
            }
            return new Turn(server.cpuNanos() - before, server.compilerNanos() - compilerBefore);
        }

        @Override
        public void close() {
            load.close();
            if (tracing != null) {
                tracing.abandon();
            }
        }
    }

    private Round() {}

    static Map<Mode, Cost> run(CostSetup setup, Workload workload, List<Mode> modes) throws Exception {
        List<ServerProcess> servers = new ArrayList<>();
        List<Side> sides = new ArrayList<>();
        try {
            for (Mode mode : modes) {
                int port = Loopback.freePort();
                ServerProcess server = new ServerProcess(
                        mode.command(setup, workload, port),
                        port,
                        setup.folder().resolve(mode + ".log"));
                servers.add(server);
                Side side = new Side(setup, workload, mode, server, port);
                sides.add(side);
                for (int sent = 0; sent < workload.warmUpRequests; sent += workload.requestsATurn) {
                    side.load.sendEmpty(workload.emptyRequestsATurn());
                    side.turn();
                }
            }
            List<Callable<Turn>> turns =
                    sides.stream().<Callable<Turn>>map(side -> side::turn).toList();
            Alternation.run(TURNS / 6, turns);
            List<List<Turn>> taken = Alternation.run(TURNS, turns);
            Map<Mode, Cost> costs = new EnumMap<>(Mode.class);
            for (int i = 0; i < modes.size(); i++) {
                double requests = (double) TURNS * sides.get(i).requestsATurn;
                boolean weighed = Set.of(Mode.BARE, Mode.FLEET, Mode.PYROSCOPE).contains(modes.get(i));
                costs.put(
                        modes.get(i),
                        new Cost(
                                taken.get(i).stream()
                                                .mapToDouble(Turn::cpuNanos)
                                                .sum()
                                        / 1e3
                                        / requests,
                                taken.get(i).stream()
                                                .mapToDouble(Turn::compilerNanos)
                                                .sum()
                                        / 1e3
                                        / requests,
                                servers.get(i).startMillis,
                                weighed ? servers.get(i).megabytes(setup) : Double.NaN));
            }
            return costs;
        } finally {
            sides.forEach(Side::close);
            servers.forEach(ServerProcess::close);
        }
    }
}
