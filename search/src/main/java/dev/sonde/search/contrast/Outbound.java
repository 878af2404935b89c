package dev.sonde.search.contrast;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sonde.common.stats.Quantiles;
import dev.sonde.http.request.MaskedRequest;
import dev.sonde.http.request.Request;
import dev.sonde.profile.Event;
import dev.sonde.profile.Location;
import dev.sonde.profile.Method;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Observation;
import dev.sonde.wire.Wire;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A statement or an outbound HTTP call that makes a slow request slow.
 *
 * @param kind {@code sql} or {@code http}
 * @param slowCalls in the trigger, as is {@code slowMillis}
 * @param fastCalls in a typical fast request that makes it at all, as is {@code fastMillis}
 * @param trigger the slow request in which it costs most
 */
public record Outbound(
        String kind,
        String text,
        double slowCalls,
        double fastCalls,
        double slowMillis,
        double fastMillis,
        @JsonUnwrapped Location site,
        MaskedRequest trigger) {

    /** Of the time by which its request is slower than a fast one. */
    private static final double LEAST_SHARE = 0.05;

    private record Test(Outbound outbound, double pValue) {}

    /** The costliest first. */
    public static List<Outbound> rank(SlowAndFastTraces split) {
        List<Map<String, Wire.Outcall>> fast =
                split.fast().stream().map(Outbound::byText).toList();
        double fastMillis = Quantiles.median(split.fast(), one -> one.cost(Fitness.TIME));
        List<Test> tests = new ArrayList<>();
        split.slow().forEach((request, observations) -> {
            List<Map<String, Wire.Outcall>> slow =
                    observations.stream().map(Outbound::byText).toList();
            double extra = Quantiles.median(observations, one -> one.cost(Fitness.TIME)) - fastMillis;
            for (String text : slow.stream()
                    .flatMap(trace -> trace.keySet().stream())
                    .distinct()
                    .toList()) {
                Outbound one = of(text, request, slow, fast);
                if (!fast.isEmpty() && one.slowMillis - one.fastMillis > LEAST_SHARE * Math.abs(extra)) {
                    tests.add(new Test(one, Significance.pValue(nanos(slow, text), nanos(fast, text))));
                }
            }
        });
        double cutoff = Significance.cutoff(tests.stream().map(Test::pValue).toList());
        Map<String, Outbound> worst = new LinkedHashMap<>();
        tests.stream()
                .filter(test -> test.pValue <= cutoff)
                .map(Test::outbound)
                .sorted(Comparator.comparingDouble(one -> one.fastMillis - one.slowMillis))
                .forEach(one -> worst.putIfAbsent(one.text, one));
        return List.copyOf(worst.values());
    }

    private static Outbound of(
            String text, Request request, List<Map<String, Wire.Outcall>> slow, List<Map<String, Wire.Outcall>> fast) {
        List<Wire.Outcall> inSlow = slow.stream()
                .map(trace -> trace.getOrDefault(text, Wire.Outcall.getDefaultInstance()))
                .toList();
        List<Wire.Outcall> inFast = fast.stream()
                .map(trace -> trace.get(text))
                .filter(Objects::nonNull)
                .toList();
        Wire.Outcall most = Collections.max(inSlow, Comparator.comparingLong(Wire.Outcall::getCalls));
        Wire.StackLine site = most.getSite();
        Method caller = Method.ofJava(site.getClassName(), site.getMethod(), "");
        return new Outbound(
                (most.getHttp() ? Event.HTTP : Event.SQL).name(),
                text,
                Quantiles.median(inSlow, one -> (double) one.getCalls()),
                Quantiles.median(inFast, one -> (double) one.getCalls()),
                Quantiles.median(inSlow, one -> one.getNanos() / 1e6),
                Quantiles.median(inFast, one -> one.getNanos() / 1e6),
                new Location(caller.qualifiedName(), most.getSourceFile(), site.getLine()),
                MaskedRequest.of(request));
    }

    /** A redirect makes several executions of one request. */
    private static Map<String, Wire.Outcall> byText(Observation one) {
        return one.trace().counts().outcalls().stream()
                .collect(Collectors.toMap(
                        Wire.Outcall::getText,
                        outcall -> outcall,
                        (first, next) -> first.toBuilder()
                                .setCalls(first.getCalls() + next.getCalls())
                                .setNanos(first.getNanos() + next.getNanos())
                                .build()));
    }

    private static double[] nanos(List<Map<String, Wire.Outcall>> traces, String text) {
        return traces.stream()
                .mapToDouble(trace -> (double) trace.getOrDefault(text, Wire.Outcall.getDefaultInstance())
                        .getNanos())
                .toArray();
    }
}
