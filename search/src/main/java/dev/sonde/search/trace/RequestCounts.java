package dev.sonde.search.trace;

import dev.sonde.profile.CodeScope;
import dev.sonde.profile.Method;
import dev.sonde.record.agent.IncludedCode;
import dev.sonde.wire.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A request's exact counts, kept as the agent's compact lists since a search holds thousands. */
public final class RequestCounts {
    static final RequestCounts NONE = new RequestCounts(List.of(), new IncludedCode("", List.of()));

    private final List<Wire.Execution> parts;
    private final IncludedCode code;
    private final long work;

    public RequestCounts(List<Wire.Execution> parts, IncludedCode code) {
        this.parts = parts;
        this.code = code;
        long sum = 0;
        for (Wire.Execution part : parts) {
            for (int i = 0; i < part.getMethodsCount(); i++) {
                sum += part.getCalls(i) + part.getBranches(i);
            }
        }
        work = sum;
    }

    /** Calls and branches together, over all included methods. */
    public long work() {
        return work;
    }

    public long calls() {
        return parts.stream()
                .flatMap(part -> part.getCallsList().stream())
                .mapToLong(Long::longValue)
                .sum();
    }

    /** Its statements and outbound HTTP calls. */
    public List<Wire.Outcall> outcalls() {
        return parts.stream().flatMap(part -> part.getOutcallsList().stream()).toList();
    }

    public Map<Method, Double> callsByMethod() {
        return byMethod(false);
    }

    public Map<Method, Double> workByMethod() {
        return byMethod(true);
    }

    private Map<Method, Double> byMethod(boolean withBranches) {
        Map<Method, Double> counts = new HashMap<>();
        for (Wire.Execution part : parts) {
            for (int i = 0; i < part.getMethodsCount(); i++) {
                double count = (double) part.getCalls(i) + (withBranches ? part.getBranches(i) : 0);
                counts.merge(code.method(part.getMethods(i)), count, Double::sum);
            }
        }
        return counts;
    }

    /** Of the JVM in which they were counted. */
    public CodeScope scope() {
        return code.scope();
    }
}
