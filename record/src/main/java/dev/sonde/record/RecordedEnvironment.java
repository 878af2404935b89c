package dev.sonde.record;

import dev.sonde.profile.ProfileInfo;
import dev.sonde.record.agent.AgentSession;
import dev.sonde.record.agent.DebugInfo;
import dev.sonde.wire.CpuModel;
import dev.sonde.wire.JvmFlags;
import dev.sonde.wire.Wire;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The facts about a run that a recording keeps, so that two runs can be told comparable. */
final class RecordedEnvironment {
    private RecordedEnvironment() {}

    static Map<String, String> of(AgentSession agent, Wire.Host host, RecordOptions options) {
        Wire.Started started = agent.started();
        boolean fallback = !started.getFallbackCause().isEmpty();
        List<String> flags = host.getFlagsList().stream()
                .filter(flag -> !flag.matches("-javaagent:.*sonde-agent.*"))
                .toList();
        Map<String, String> facts = new TreeMap<>();
        facts.put(ProfileInfo.JDK, host.getJdk());
        facts.put(ProfileInfo.OS, host.getOs());
        facts.put(ProfileInfo.MAIN, started.getMain());
        facts.put(ProfileInfo.JVM_FLAGS, String.join(" ", JvmFlags.masked(flags)));
        facts.put(ProfileInfo.PROCESSORS, Integer.toString(host.getProcessors()));
        facts.put(ProfileInfo.MAX_HEAP_BYTES, Long.toString(host.getMaxHeapBytes()));
        if (agent.isLocal()) {
            CpuModel.read().ifPresent(model -> facts.put(ProfileInfo.CPU_MODEL, model));
        }
        if (options.measures().samplesCpu() && started.getNoSamplerCause().isEmpty()) {
            facts.put(ProfileInfo.SAMPLER, fallback ? "flight-recorder" : "async-profiler");
            DebugInfo info = DebugInfo.of(host, started);
            boolean stoppedBeforeRecompiling = info == DebugInfo.RECOMPILED && started.getOnlySampling();
            facts.put(ProfileInfo.DEBUG_INFO, (stoppedBeforeRecompiling ? DebugInfo.IMPRECISE : info).word());
        }
        facts.put(ProfileInfo.COUNTED, Boolean.toString(options.count()));
        if (host.getUptimeMillis() > 0) {
            facts.put(ProfileInfo.JVM_AGE, Long.toString(host.getUptimeMillis() / 1000));
        }
        if (agent.plan().getRepeats()) {
            facts.put(ProfileInfo.REPEATS, "true");
        }
        if (options.flow()) {
            facts.put(ProfileInfo.FLOW, "true");
        }
        if (!options.includes().isEmpty()) {
            facts.put(ProfileInfo.INCLUDE, String.join(",", options.includes()));
        }
        return facts;
    }
}
