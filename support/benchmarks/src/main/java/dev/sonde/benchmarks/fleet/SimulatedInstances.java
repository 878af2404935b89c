package dev.sonde.benchmarks.fleet;

import dev.sonde.profile.Method;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.FleetWire;
import dev.sonde.wire.Governor;
import dev.sonde.wire.Protocol;
import dev.sonde.wire.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Simulates instances that call what the recorded H2 server did. Each has its own traffic and its own rate for every
 * method, both with a coefficient of variation of 0.5. Slices and the governor are the agent's own code.
 */
final class SimulatedInstances {
    private static final CodeHash HASH = new CodeHash("");
    private static final double SIGMA = Math.sqrt(Math.log(1 + 0.5 * 0.5));
    private static final int SECONDS = 60;
    private static final double EXECUTIONS_A_SECOND = 2000;

    /** @param heavy the factor on the calls of every other class, and on the traffic */
    private record Cohort(String name, double upTo, double inclusion, double heavy) {}

    private static final List<Cohort> COHORTS = List.of(
            new Cohort("testers", 0.01, 0.1, 3), new Cohort("large", 0.2, 0.01, 1.5), new Cohort("usual", 1, 0.01, 1));

    private record Code(Method method, FleetWire.Method wire, int bucket, double calls, boolean tracked) {}

    private final Map<String, List<Code>> code = new TreeMap<>();
    /** Of the tracked methods, in all instances so far. */
    final Map<Method, Double> truth = new ConcurrentHashMap<>();

    final DoubleSummaryStatistics probabilities = new DoubleSummaryStatistics();

    SimulatedInstances(Counts counts, Set<Method> tracked) {
        double all = counts.executions.values().stream()
                .mapToDouble(Double::doubleValue)
                .sum();
        // The calls outside use cases become a third use case.
        counts.calls.forEach((useCase, calls) -> code.put(
                useCase.isEmpty() ? "protocol" : useCase,
                calls.entrySet().stream()
                        .map(entry -> {
                            Method method = entry.getKey();
                            return new Code(
                                    method,
                                    FleetWire.Method.newBuilder()
                                            .setId(HASH.ofMethod(method.owner(), method.name(), method.signature()))
                                            .setOwner(method.owner())
                                            .setName(method.name())
                                            .setSignature(method.signature())
                                            .setProbed(true)
                                            .build(),
                                    HASH.bucketOfClass(method.owner()),
                                    entry.getValue() / counts.executions.getOrDefault(useCase, all),
                                    tracked.contains(method));
                        })
                        .toList()));
    }

    static double varied(SplittableRandom random) {
        return Math.exp(SIGMA * random.nextGaussian() - SIGMA * SIGMA / 2);
    }

    /** One minute of one instance. */
    FleetWire.Upload.Builder upload(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double lot = random.nextDouble();
        Cohort cohort =
                COHORTS.stream().filter(one -> lot < one.upTo).findFirst().orElseThrow();
        Slice slice = Slice.draw(cohort.inclusion, random);
        FleetWire.Upload.Builder upload = FleetWire.Upload.newBuilder()
                .setFormat(Protocol.FLEET_FORMAT)
                .setApp("simulated")
                .setRelease("1")
                .setCohort(cohort.name)
                .setInstance(random.nextLong() >>> 1)
                .setStartEpochMillis(1_750_000_000_000L)
                .setDurationMillis(1000L * SECONDS)
                .setAgeMillis(3_600_000)
                .setInclusion(cohort.inclusion)
                .setSlice(slice.bits());
        double traffic = EXECUTIONS_A_SECOND * cohort.heavy * varied(random);
        List<Map<Code, Double>> held = new ArrayList<>();
        List<Governor.Demand> demands = new ArrayList<>();
        for (List<Code> methods : code.values()) {
            double perSecond = Math.rint(traffic / Math.pow(3, held.size()) * SECONDS) / SECONDS;
            IdentityHashMap<Code, Double> rates = new IdentityHashMap<>();
            for (Code one : methods) {
                if (one.tracked || slice.holds(one.bucket)) {
                    double rate = one.calls * varied(random) * (one.bucket % 2 == 0 ? cohort.heavy : 1);
                    if (one.tracked) {
                        truth.merge(one.method, rate * perSecond * SECONDS, Double::sum);
                    }
                    if (slice.holds(one.bucket)) {
                        rates.put(one, rate);
                    }
                }
            }
            held.add(rates);
            demands.add(new Governor.Demand(
                    perSecond, rates.values().stream().mapToDouble(rate -> rate).sum(), rates.size(), 1e-4));
        }
        double[] chances = Governor.probabilities(demands, 0.01, traffic * 1e-4);
        for (String useCase : code.keySet()) {
            int index = upload.getGroupsCount();
            upload.addGroups(group(
                            upload,
                            held.get(index),
                            Math.round(demands.get(index).perSecond() * SECONDS),
                            chances[index],
                            random)
                    .setUseCase(useCase)
                    .setCohort(cohort.name));
        }
        return upload;
    }

    /** The measured executions are a binomial draw, and an execution's calls scatter as widely as their mean. */
    private FleetWire.Group.Builder group(
            FleetWire.Upload.Builder upload,
            Map<Code, Double> rates,
            long executions,
            double chance,
            SplittableRandom random) {
        synchronized (probabilities) {
            probabilities.accept(chance);
        }
        double expected = (double) executions * chance;
        long measured = Math.max(1, Math.round(expected + Math.sqrt(expected * (1 - chance)) * random.nextGaussian()));
        double weight = (double) measured / chance;
        FleetWire.Group.Builder group = FleetWire.Group.newBuilder()
                .addLatencyNanos(100_000)
                .addExecutions(executions)
                .setMeasured(measured)
                .setWeight(weight);
        rates.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparing(Code::method)))
                .forEach(rate -> {
                    double calls = weight
                            * rate.getValue()
                            * Math.max(0, 1 + Math.sqrt((1 - chance) / (double) measured) * random.nextGaussian());
                    group.addSteps(FleetWire.Step.newBuilder()
                            .setMethod(upload.addMethods(rate.getKey().wire).getMethodsCount() - 1)
                            .setCalls(calls)
                            .setHits(Math.min(weight, calls))
                            .setRank(random.nextFloat())
                            .setSeen(calls < weight ? random.nextLong() : -1));
                });
        return group;
    }
}
