package dev.sonde.profile.summary;

import dev.sonde.profile.Event;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A profile added up for one event.
 *
 * @param methods all that were sampled or counted, by falling self cost
 * @param jvmThreads the cost of the JVM's own threads, {@code compiler} and {@code gc}, which is in no method's own cost
 * @param useCases by falling cost
 * @param unowned null if the profile does not say
 * @param counters how much each counter of the API rose
 * @param happenings how often each event of the API occurred
 */
public record Summary(
        Event event,
        long samples,
        double total,
        List<MethodCost> methods,
        Map<String, Double> jvmThreads,
        List<UseCaseCost> useCases,
        @Nullable UnownedWork unowned,
        Map<String, Long> counters,
        Map<String, Long> happenings) {
    public boolean hasCalls() {
        return methods.stream().anyMatch(method -> method.calls() != null);
    }
}
