package dev.sonde.diff;

import dev.sonde.profile.Calls;
import dev.sonde.profile.Event;
import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import dev.sonde.profile.Operations;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.Readings;
import dev.sonde.profile.Sample;
import dev.sonde.profile.Stack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.hipparchus.random.RandomDataGenerator;

/** A simulated program under a sampler, on a machine whose speed differs from run to run. */
final class Simulation {
    private static final long SECOND = 1_000_000_000;

    private record Site(String useCase, String path) {}

    private final Map<Site, Double> millis = new LinkedHashMap<>();
    final Map<String, Integer> operationsPerSecond = new LinkedHashMap<>();
    final Map<String, Integer> callsPerOperation = new LinkedHashMap<>();
    final Map<String, String> environment = new LinkedHashMap<>();
    double intervalMillis = 1;
    int seconds = 4;
    double speedVariation = 0.2;
    double methodVariation = 0.03;
    boolean counted = true;
    boolean tagged = true;
    boolean timed = true;
    /** Whether one thread does as many operations as it can, so that dearer ones are fewer and the samples stay as many. */
    boolean saturated;
    /** What one operation of each use case allocates, in the method {@code small}. */
    final Map<String, Double> megabytes = new LinkedHashMap<>();
    /** The garbage collector's time for each of those. */
    double collectorMillisPerMegabyte;
    /** Whether that time is read as a metric, and not sampled. */
    boolean collectorMetered;

    /** One use case of 100 ms: a handler, 10 services and their 60 leaves, and a small method of 1 ms. */
    static Simulation shop() {
        Simulation shop = new Simulation().set("main;handle", 3).set("main;handle;service0;small", 1);
        for (int i = 0; i < 60; i++) {
            shop.set("main;handle;service" + i % 10 + ";leaf" + i, 0.6 + i % 3);
        }
        return shop;
    }

    Simulation set(String path, double millisPerOperation) {
        return set("order", path, millisPerOperation);
    }

    /** A bare name in a path is a method of {@code app.App}. */
    Simulation set(String useCase, String path, double millisPerOperation) {
        operationsPerSecond.putIfAbsent(useCase, 10);
        millis.put(new Site(useCase, path), millisPerOperation);
        return this;
    }

    Simulation scale(String pathPart, double factor) {
        millis.replaceAll((site, cost) -> site.path().contains(pathPart) ? cost * factor : cost);
        return this;
    }

    Simulation rename(String from, String to) {
        Map<Site, Double> old = new LinkedHashMap<>(millis);
        millis.clear();
        old.forEach((site, cost) ->
                millis.merge(new Site(site.useCase(), site.path().replace(from, to)), cost, Double::sum));
        return this;
    }

    static List<ComparedRun> runs(int count, long seed, IntFunction<Simulation> program) {
        RandomDataGenerator random = new RandomDataGenerator(seed);
        return IntStream.range(0, count)
                .mapToObj(run -> program.apply(run).run(random))
                .toList();
    }

    private ComparedRun run(RandomDataGenerator random) {
        ComparedRunReader reader = new ComparedRunReader(Duration.ZERO);
        double speed = Math.exp(speedVariation * random.nextGaussian());
        double pace = saturated ? 1000 / (speed * totalMillis() * operationsPerSecond.get("order")) : 1;
        millis.forEach((site, cost) -> {
            double perSecond = pace * cost * speed * operationsPerSecond.get(site.useCase()) / intervalMillis;
            double mean = perSecond * Math.exp(methodVariation * random.nextGaussian());
            Stack stack = stack(site.path());
            for (int second = 0; second < seconds && mean > 0; second++) {
                int count = random.nextPoisson(mean);
                long time = timed ? second * SECOND : Sample.NO_TIME;
                String useCase = tagged ? site.useCase() : "";
                reader.sample(new Sample(Event.CPU, stack, "", useCase, time, 0, count, count * intervalMillis * 1e6));
            }
        });
        if (saturated && counted && tagged) {
            reader.operations("order", pace * operationsPerSecond.get("order") * seconds);
        }
        for (int second = 0; second < seconds && counted && tagged && !saturated; second++) {
            report(reader, second * SECOND);
        }
        if (megabytes.isEmpty()) {
            return reader.finish("run", info(environment));
        }
        allocate(reader, random, pace, speed);
        return reader.finish(
                "run",
                new ProfileInfo("sonde", 0, 0, List.of(Event.CPU, Event.ALLOC), environment, Map.of(), List.of()));
    }

    double totalMillis() {
        return millis.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    /** Allocation varies by 10% between runs, and the collector's time by 20% more. */
    private void allocate(ComparedRunReader reader, RandomDataGenerator random, double pace, double speed) {
        double amount = Math.exp(0.1 * random.nextGaussian());
        double effort = speed * Math.exp(0.2 * random.nextGaussian());
        Stack collector = new Stack(List.of(new Frame(Method.ofNative("WorkerThread::run"), 0, 0, FrameType.NATIVE)));
        for (long time = 0; time < seconds * SECOND; time += SECOND) {
            double allocated = 0;
            for (Map.Entry<String, Double> each : megabytes.entrySet()) {
                int count =
                        random.nextPoisson(amount * each.getValue() * pace * operationsPerSecond.get(each.getKey()));
                String useCase = tagged ? each.getKey() : "";
                reader.sample(
                        new Sample(Event.ALLOC, stack("main;handle;small"), "", useCase, time, 0, count, count * 1e6));
                allocated += count;
            }
            double collectorMillis = effort * allocated * collectorMillisPerMegabyte;
            if (collectorMetered) {
                reader.readings(
                        new Readings(0, "vm.gc.cpu", 0, "", time, List.of(SECOND), List.of(collectorMillis * 1e6)));
            } else if (collectorMillis > 0) {
                int count = random.nextPoisson(collectorMillis / intervalMillis);
                reader.sample(new Sample(Event.CPU, collector, "", "", time, 0, count, count * intervalMillis * 1e6));
            }
        }
    }

    private void report(ComparedRunReader reader, long start) {
        operationsPerSecond.forEach((useCase, count) -> {
            reader.operations(operations(useCase, start, start + 1, count));
            callsPerOperation.forEach((name, calls) ->
                    reader.calls(new Calls(method(name), useCase, start, start + 1, (long) calls * count)));
        });
    }

    static Operations operations(String useCase, long startNanos, long endNanos, int count) {
        Histogram latency = new Histogram(1);
        latency.recordValueWithCount(1, count);
        return new Operations(useCase, startNanos, endNanos, latency);
    }

    static ProfileInfo info(Map<String, String> environment) {
        return new ProfileInfo("sonde", 0, 0, List.of(Event.CPU), environment, Map.of(), List.of());
    }

    static Stack stack(String path) {
        List<Frame> frames = new ArrayList<>();
        for (String name : path.split(";", -1)) {
            frames.add(0, new Frame(method(name), 0, 0, FrameType.JAVA));
        }
        return new Stack(frames);
    }

    private static Method method(String name) {
        int dot = name.lastIndexOf('.');
        return Method.ofJava(dot < 0 ? "app.App" : name.substring(0, dot), name.substring(dot + 1), "");
    }
}
