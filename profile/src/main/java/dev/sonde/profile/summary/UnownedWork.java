package dev.sonde.profile.summary;

import dev.sonde.profile.PartialUseCases;
import dev.sonde.profile.Unowned;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How much of the application's work belongs to no use case, as {@code unowned} in JSON. The application's CPU time is
 * that of the stacks with included code other than a framework's.
 *
 * @param threads the pools that did most of that work
 */
public record UnownedWork(
        double cpuMillis, double allCpuMillis, long statements, long allStatements, List<String> threads) {

    static final class Sums {
        private final Map<String, Long> nanosByPool = new TreeMap<>();
        private Unowned.Part cpuNanos = Unowned.Part.NONE;
        private Unowned.Part statements = Unowned.Part.NONE;

        void add(Unowned unowned) {
            cpuNanos = cpuNanos.plus(unowned.cpuNanos());
            statements = statements.plus(unowned.statements());
            unowned.nanosByPool().forEach((pool, nanos) -> nanosByPool.merge(pool, nanos, Long::sum));
        }

        /** Null if the profile does not say. */
        @Nullable
        UnownedWork result() {
            return cpuNanos.all() + statements.all() == 0
                    ? null
                    : new UnownedWork(
                            cpuNanos.unowned() / 1e6,
                            cpuNanos.all() / 1e6,
                            statements.unowned(),
                            statements.all(),
                            PartialUseCases.mainPools(nanosByPool));
        }
    }
}
