package dev.sonde.benchmarks.cost;

import dev.sonde.examples.Loopback;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Runs the rounds of one part that its results still lack. */
final class PartRunner {
    /**
     * Some two seconds of work for each JVM. More would gain little, since JVMs differ more by what their compilers
     * decided than by the noise that is left.
     */
    private static final int MEASURED_TURNS = 40;

    /** Rounds of whole minutes run beside each other, since a minute is far more work than one JVM needs. */
    private static final int ROUNDS_TOGETHER = 3;

    private final CostSetup setup;
    private final Part part;
    private final Results results;
    private final int minutes;
    private final String conditions;
    private final long startNanos = System.nanoTime();
    private int instances;

    PartRunner(CostSetup setup, Part part, Results results, int minutes) {
        this.setup = setup;
        this.part = part;
        this.results = results;
        this.minutes = minutes;
        this.conditions = "the JDK " + setup.jdk().getFileName() + ", flags " + setup.jvmFlags() + " and scale "
                + setup.scale() + (part == Part.FIRST ? ", for " + minutes + " minutes" : "");
    }

    /** Runs until each of the modes has so many rounds. */
    void run(List<Mode> modes, int rounds) throws Exception {
        results.requireAlike(conditions, modes);
        List<List<Mode>> plan = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            int left = rounds - round;
            List<Mode> lacking = modes.stream()
                    .filter(mode -> results.with(mode.name()).size() < left)
                    .toList();
            if (!lacking.isEmpty()) {
                plan.add(Stream.concat(part.baselines().stream(), lacking.stream())
                        .distinct()
                        .toList());
            }
        }
        if (plan.isEmpty()) {
            return;
        }
        Path folder = results.newRunFolder();
        try (Services services = new Services(setup, folder)) {
            Hosts hosts = each -> commands(each, services, folder);
            introduce(hosts.of(plan.get(0).stream()
                    .filter(mode -> mode.kind() == Mode.Kind.FLEET)
                    .toList()));
            switch (part) {
                case H2, SHOP, WEBFLUX, THREADS, JAVAC -> runWarm(plan, hosts);
                case FIRST -> runMinutes(plan, hosts);
                case STARTUP, ATTACH -> runAlone(plan, hosts);
            }
        }
    }

    private interface Hosts {
        List<HostCommand> of(List<Mode> modes) throws IOException;
    }

    private List<HostCommand> commands(List<Mode> modes, Services services, Path folder) throws IOException {
        List<HostCommand> commands = new ArrayList<>();
        for (Mode mode : modes) {
            String instance = mode.name() + "-" + instances++;
            commands.add(new HostCommand(setup, services, part.workload, mode, folder, instance, Loopback.freePort()));
        }
        return commands;
    }

    /** An application's first instance teaches the collector what the later ones can afford. */
    private void introduce(List<HostCommand> firstInstances) throws Exception {
        if (!firstInstances.isEmpty()) {
            try (Round round = new Round()) {
                round.start(firstInstances);
                round.warmUp(setup.scaled(part.workload.warmUpTurns));
                round.takeTurns(setup.scaled(MEASURED_TURNS));
            }
            progress("ran a first instance");
        }
    }

    /** A round's idle watch needs no processor, so it runs while the next round warms up. */
    private void runWarm(List<List<Mode>> plan, Hosts hosts) throws Exception {
        List<Round> rounds = new ArrayList<>();
        try {
            Round round = warmedUp(hosts.of(plan.get(0)), rounds);
            for (int next = 1; next <= plan.size(); next++) {
                Round measured = round;
                measured.awaitCompilers();
                measured.leadIn();
                measured.endWindow();
                progress("warmed up");
                measured.takeTurns(setup.scaled(MEASURED_TURNS));
                measured.endWindow();
                progress("took turns");
                FutureTask<Void> watch = new FutureTask<>(() -> {
                    measured.watchIdle(setup);
                    return null;
                });
                new Thread(watch, "idle-watch").start();
                if (next < plan.size()) {
                    round = warmedUp(hosts.of(plan.get(next)), rounds);
                }
                watch.get();
                keep(measured.finish());
            }
        } finally {
            rounds.forEach(Round::close);
        }
    }

    private Round warmedUp(List<HostCommand> commands, List<Round> toClose) throws Exception {
        Round round = new Round();
        toClose.add(round);
        round.start(commands);
        round.warmUp(setup.scaled(part.workload.warmUpTurns));
        return round;
    }

    private void runMinutes(List<List<Mode>> plan, Hosts hosts) throws Exception {
        Duration minute = Duration.ofMillis(setup.scaled(60_000));
        for (int from = 0; from < plan.size(); from += ROUNDS_TOGETHER) {
            List<List<Mode>> together = plan.subList(from, Math.min(plan.size(), from + ROUNDS_TOGETHER));
            try (Round round = new Round()) {
                round.start(hosts.of(together.stream().flatMap(List::stream).toList()));
                while (round.age().compareTo(minute) < 0) {
                    round.warmUp(2);
                }
                round.endWindow();
                for (int ending = 2; ending <= minutes; ending++) {
                    round.takeTurnsUntil(minute.multipliedBy(ending));
                    round.endWindow();
                }
                round.watchIdle(setup);
                List<Cost> left = new ArrayList<>(round.finish());
                for (List<Mode> modes : together) {
                    keep(modes.stream()
                            .map(mode -> left.remove(
                                    left.stream().map(Cost::mode).toList().indexOf(mode)))
                            .toList());
                }
            }
        }
    }

    /** Each JVM has the machine to itself, since these parts go by the clock. */
    private void runAlone(List<List<Mode>> plan, Hosts hosts) throws Exception {
        for (List<Mode> modes : plan) {
            List<HostCommand> commands = new ArrayList<>(hosts.of(modes));
            Collections.shuffle(commands);
            List<Cost> costs = new ArrayList<>();
            for (HostCommand command : commands) {
                try (Side side = new Side(command)) {
                    side.awaitStart();
                    side.endWindow();
                    if (part == Part.ATTACH) {
                        costs.add(Attaching.measure(side));
                    } else {
                        side.turn();
                        costs.add(side.finish());
                    }
                }
            }
            keep(costs);
        }
    }

    private void keep(List<Cost> costs) throws IOException {
        results.add(new Results.Block(conditions, costs));
        progress("kept round " + results.blocks().size());
        costs.stream()
                .filter(cost -> !cost.evidence().lacks().isEmpty())
                .forEach(cost -> progress(
                        cost.mode().name() + " lacks " + cost.evidence().lacks()));
    }

    private void progress(String what) {
        System.err.printf(
                Locale.ROOT, "%s, %4.0f s: %s%n", part.word(), (double) (System.nanoTime() - startNanos) / 1e9, what);
    }
}
