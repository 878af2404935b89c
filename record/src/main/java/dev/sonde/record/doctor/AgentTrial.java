package dev.sonde.record.doctor;

import dev.sonde.common.InputException;
import dev.sonde.common.TargetException;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.target.Proc;
import dev.sonde.record.target.Target;
import dev.sonde.wire.Wire;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Says whether the agent and the sampler load. */
final class AgentTrial {

    private static final Wire.Plan PLAN = Wire.Plan.newBuilder()
            .setCpuIntervalNanos(Duration.ofMillis(10).toNanos())
            .build();

    private AgentTrial() {}

    static List<CheckResult> run(Kernel kernel, boolean linux, Path tmp) {
        try {
            return TrialJvm.run(PLAN, tmp, (jvm, session) -> findings(kernel, linux, jvm, session));
        } catch (IOException | InputException | TargetException e) {
            return List.of(CheckResult.failed(
                    "agent",
                    "The agent did not run in a trial JVM: " + e.getMessage(),
                    "Fix what the checks above name, and look for flags in JAVA_TOOL_OPTIONS that keep agents out."));
        }
    }

    private static List<CheckResult> findings(Kernel kernel, boolean linux, Target jvm, AgentSession session) {
        List<CheckResult> findings = new ArrayList<>();
        findings.add(CheckResult.ok("agent", "It loaded and answered in a trial JVM."));
        if (!session.started().getNoSamplerCause().isEmpty()) {
            findings.add(CheckResult.failed(
                    "sampler",
                    "No stacks can be sampled: " + session.started().getNoSamplerCause() + ".",
                    "It needs Linux or macOS on x64 or arm64, and a temp folder with room that may hold programs."));
            return findings;
        }
        String cause = session.started().getFallbackCause();
        if (!cause.isEmpty()) {
            findings.add(CheckResult.limited(
                    "sampler",
                    "async-profiler did not start (" + cause + "). Flight Recorder samples instead:"
                            + " no wall time, no native code, and no lock but monitors.",
                    "It needs Linux or macOS on x64 or arm64, and a temp folder that may hold programs."));
            return findings;
        }
        findings.add(CheckResult.ok("sampler", "async-profiler runs."));
        if (linux) {
            // The sysctl alone does not tell: capabilities lift it, and seccomp overrides it.
            findings.add(kernel.stacks(Proc.hasPerfEvents(jvm.pid())));
            findings.add(kernel.symbols());
        }
        return findings;
    }
}
