package dev.sonde.search.grow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sonde.search.grow.Enlargement.Forecast;
import dev.sonde.search.trace.Fitness;
import dev.sonde.search.trial.Budget;
import dev.sonde.search.trial.Input;
import dev.sonde.search.value.Dimension;
import dev.sonde.search.value.Extent;
import dev.sonde.search.value.Field;
import dev.sonde.search.value.MutationLimits;
import dev.sonde.search.value.RequestValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Takes one step of many enlargements, and then completes those that forecast the highest cost and differ from one
 * another.
 */
final class EnlargementPhase {

    private static final double SCREENING_SHARE = 0.35;
    private static final int DIMENSIONS_OF_A_KIND = 3;
    private static final int ENLARGEMENTS_A_ROUND = 8;
    private static final int FIRST_DIGITS = 500;

    /** A completed enlargement. Work that is not counted looks alike on all routes, so the route tells it apart. */
    private record Enlarged(WorkShares shares, String routeIfUncounted) {
        boolean covers(WorkShares other, String route) {
            return shares.isLike(other) && (routeIfUncounted.isEmpty() || routeIfUncounted.equals(route));
        }
    }

    private final VariantRunner variantRunner;
    private final MutationLimits limits;
    private final List<Enlarged> enlarged = new ArrayList<>();

    EnlargementPhase(VariantRunner variantRunner, MutationLimits limits) {
        this.variantRunner = variantRunner;
        this.limits = limits;
    }

    /**
     * Spends what the budget allows now, and returns the largest input of each enlargement. {@code starts} has the best
     * first.
     */
    List<MeasuredInput> from(List<MeasuredInput> starts, Budget budget) {
        double end = budget.allowed();
        budget.allow(budget.spent() + SCREENING_SHARE * (end - budget.spent()));
        List<Enlargement> enlargements = new ArrayList<>();
        for (int i = 0; i < starts.size() && !variantRunner.isOver(); i++) {
            MeasuredInput start = starts.get(i);
            List<Enlargement> own = dimensions(start.input()).stream()
                    .map(one -> new Enlargement(start, one, limits))
                    .toList();
            step(own);
            enlargements.addAll(own);
        }
        budget.allow(end);
        List<Forecast> forecasts = enlargements.stream()
                .map(Enlargement::forecast)
                .sorted(Comparator.comparingDouble(forecast -> -forecast.millis()))
                .toList();
        List<MeasuredInput> largestInputs = new ArrayList<>();
        List<Forecast> tried = new ArrayList<>();
        for (Forecast forecast : forecasts) {
            // Single requests are cheap enough to enlarge for as long as the budget lasts.
            if ((tried.size() == ENLARGEMENTS_A_ROUND && limits.requests() > 1) || variantRunner.isOver()) {
                break;
            }
            if (!isKnown(forecast, tried)) {
                tried.add(forecast);
                largestInputs.add(enlargeFully(forecast));
            }
        }
        return largestInputs;
    }

    private boolean isKnown(Forecast forecast, List<Forecast> tried) {
        String route = forecast.enlargement().largest().route();
        long attempts = tried.stream()
                .filter(one -> one.enlargement().largest().route().equals(route))
                .filter(one -> one.shares().isLike(forecast.shares()))
                .count();
        return attempts >= 2 || enlarged.stream().anyMatch(one -> one.covers(forecast.shares(), route));
    }

    /** Gives the starts' numbers more and more digits. What that costs is spent in the JDK, so no count forecasts it. */
    List<MeasuredInput> digits(List<MeasuredInput> starts) {
        Map<String, Input> byField = new LinkedHashMap<>();
        for (MeasuredInput start : starts) {
            RequestValues document = new RequestValues(start.last().request());
            for (Field field : document.fields()) {
                if (field.nests()
                        && byField.size() < ENLARGEMENTS_A_ROUND
                        && document.values(field).stream().anyMatch(JsonNode::isNumber)) {
                    boolean[] done = {false};
                    document.edit(field, value -> {
                                boolean first = value.isNumber() && !done[0];
                                done[0] |= first;
                                return first ? Extent.digits(FIRST_DIGITS) : value;
                            })
                            .map(Input::of)
                            .filter(input -> limits.allow(input, start.input()))
                            .ifPresent(input -> byField.putIfAbsent(field.name(), input));
                }
            }
        }
        List<MeasuredInput> largestInputs = new ArrayList<>();
        for (MeasuredInput start :
                variantRunner.run(List.copyOf(byField.values())).values()) {
            dimensions(start.input()).stream()
                    .filter(one -> one instanceof Dimension.OfValue value && value.extent() == Extent.DIGITS)
                    .findFirst()
                    .map(one -> new Enlargement(start, one, limits))
                    .ifPresent(enlargement -> largestInputs.add(enlargeFully(enlargement.forecast())));
        }
        return largestInputs;
    }

    private MeasuredInput enlargeFully(Forecast forecast) {
        boolean moved = true;
        while (moved) {
            moved = step(List.of(forecast.enlargement()));
        }
        MeasuredInput largest = forecast.enlargement().largest();
        if (largest.cost(Fitness.TIME) > limits.millis() / 4) {
            enlarged.add(new Enlarged(forecast.shares(), largest.last().isCounted() ? "" : largest.route()));
        }
        return largest;
    }

    /** Takes the next step of each enlargement. False if none had a step left. */
    private boolean step(List<Enlargement> enlargements) {
        Map<Enlargement, Input> next = new LinkedHashMap<>();
        enlargements.forEach(enlargement -> enlargement.next().ifPresent(input -> next.put(enlargement, input)));
        Map<Input, MeasuredInput> done = variantRunner.run(List.copyOf(next.values()));
        List<MeasuredInput> surprising = new ArrayList<>();
        next.forEach((enlargement, input) -> Optional.ofNullable(done.get(input))
                .filter(enlargement::isSurprising)
                .ifPresent(surprising::add));
        variantRunner.confirm(surprising).forEach(one -> done.put(one.input(), one));
        next.forEach((enlargement, input) -> {
            MeasuredInput larger = done.get(input);
            if (larger == null) {
                enlargement.stop();
            } else {
                enlargement.advanceTo(larger);
            }
        });
        return !done.isEmpty();
    }

    /** Repeats, the largest numbers, and the values that are largest in their own terms. */
    private List<Dimension> dimensions(Input input) {
        Map<Boolean, List<Dimension>> byKind = new LinkedHashMap<>();
        List<Dimension> chosen = new ArrayList<>();
        Map<Dimension, Long> sizes = new LinkedHashMap<>();
        for (Dimension dimension : Dimension.of(input, limits)) {
            if (dimension instanceof Dimension.OfValue value) {
                // An item is worth more than a letter, and the more the deeper it lies.
                int weight = value.extent() == Extent.ITEMS
                        ? 10 * value.field().path().size()
                        : 1;
                sizes.put(dimension, value.sizeIn(input) * weight);
                byKind.computeIfAbsent(value.extent() == Extent.VALUE, kind -> new ArrayList<>())
                        .add(dimension);
            } else {
                chosen.add(dimension);
            }
        }
        byKind.values()
                .forEach(kind -> kind.stream()
                        .sorted(Comparator.comparingLong(one -> -sizes.getOrDefault(one, 0L)))
                        .limit(DIMENSIONS_OF_A_KIND)
                        .forEach(chosen::add));
        return chosen;
    }
}
