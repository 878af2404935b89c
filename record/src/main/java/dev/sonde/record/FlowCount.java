package dev.sonde.record;

import dev.sonde.profile.BranchCount;
import dev.sonde.profile.Method;
import dev.sonde.profile.recording.RecordingWriter;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.wire.Wire;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The bytecode and the branch counts of some classes, taken after a recording's time is over. Nothing else is measured
 * meanwhile, so the counters disturb no other figure.
 */
record FlowCount(IncludedCode code, Wire.Batch counts) {
    /** They hold nearly all of a flat profile, and changing them stops the host for no longer than an attach does. */
    static final int MOST_CLASSES = 300;

    /** Only the ratios between counts matter, and a second of work gives those. */
    private static final Duration COUNTING = Duration.ofMillis(1500);

    /** It ends the session's plan. The counters stay until the session is closed. */
    static FlowCount of(AgentSession recorded, List<String> classes) {
        AgentSession agent = recorded.followedBy(
                Wire.Plan.newBuilder().addAllInclude(classes).setFlow(true).build());
        agent.enter(Wire.Phase.newBuilder().setCounting(true).build());
        // While the classes were being changed, only some of them counted.
        agent.collect();
        return new FlowCount(agent.code(), agent.collect(COUNTING, false, true).report());
    }

    void writeTo(RecordingWriter writer) {
        Set<String> written = new HashSet<>();
        for (Wire.UseCase useCase : counts.getUseCasesList()) {
            for (int i = 0; i < useCase.getMethodsCount(); i++) {
                BranchCount counter = code.counter(useCase.getMethods(i));
                if (counter == null) {
                    continue;
                }
                Method method = counter.method();
                if (written.add(method.owner())) {
                    code.classFile(method).ifPresent(content -> writer.classFile(method.owner(), content));
                }
                if (!counts.getCountsLost()) {
                    writer.branches(counter.times(useCase.getCalls(i)));
                }
            }
        }
    }
}
