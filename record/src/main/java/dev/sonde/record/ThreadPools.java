package dev.sonde.record;

import dev.sonde.record.agent.AgentSample;
import dev.sonde.wire.Wire;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What is known of a JVM's pools. A pool is the threads whose names differ only in their last number. */
final class ThreadPools {
    private static final Pattern LAST_NUMBER = Pattern.compile("\\d+(?=\\D*$)");

    /** Bounds each set where every thread has a name of its own. */
    private static final int MOST_POOLS = 1000;

    private final Activities activities = new Activities();
    private final Set<String> eventLoops = new HashSet<>();
    private final Set<String> withOwnQueue = new HashSet<>();
    private final Set<String> answering = new HashSet<>();

    static String of(String thread) {
        return thread.isEmpty() ? "(unnamed)" : LAST_NUMBER.matcher(thread).replaceFirst("*");
    }

    void learn(Wire.Batch report, List<AgentSample> samples) {
        report.getUseCasesList()
                .forEach(useCase -> useCase.getAnsweredOutsideMap().keySet().forEach(thread -> add(thread, answering)));
        for (AgentSample sample : samples) {
            if (sample.owner() != 0 || sample.state() != AgentSample.State.WAITING) {
                continue;
            }
            if (activities.isOnEventLoop(sample)) {
                add(sample.threadName(), eventLoops);
            } else if (activities.awaitsOwnQueue(sample)) {
                add(sample.threadName(), withOwnQueue);
            }
        }
    }

    private static void add(String thread, Set<String> pools) {
        if (pools.size() < MOST_POOLS) {
            pools.add(of(thread));
        }
    }

    /** Whether its threads may work for requests that Sonde has lost. Any other thread that sleeps is a job between two runs. */
    boolean mayServe(String pool) {
        return answering.contains(pool) || withOwnQueue.contains(pool);
    }

    /**
     * The pools that an answer may have come from, if that thread wrote it. An event loop writes for other threads too,
     * so the working pools that are fed through a queue of their own are among them.
     */
    Set<String> behind(String thread, Set<String> working) {
        Set<String> pools = new HashSet<>(Set.of(of(thread)));
        if (eventLoops.contains(of(thread))) {
            working.stream().filter(withOwnQueue::contains).forEach(pools::add);
        }
        return pools;
    }
}
