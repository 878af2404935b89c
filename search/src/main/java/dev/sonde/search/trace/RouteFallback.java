package dev.sonde.search.trace;

import dev.sonde.http.request.MaskedRequest;
import dev.sonde.http.request.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Decides which routes of a recognised server are measured in windows, since their traces miss work. A route goes by
 * the majority of its checks, so a background job that once falls into a request's wait changes nothing, and a route
 * that fell back by chance returns.
 */
final class RouteFallback {
    /** A path's segment that is most likely a value. */
    private static final Pattern VALUE = Pattern.compile("(?<=/)(?!v\\d+(/|$))[^/]*[\\d%][^/]*");

    /** How many requests of a route go in windows after a sign that its traces miss work, to settle the matter. */
    private static final int PROBATION = 8;

    /** A JVM that is warming up is at work beside a route's first requests, so one or two signs of that say little. */
    private static final int LEAST_SIGNS_BESIDE = 3;

    private static final class Checks {
        final MaskedRequest example;
        int all;
        int answeredOutside;
        int gaps;
        int workOutside;
        int alone;
        int workBeside;
        int probation;

        Checks(Request first) {
            example = MaskedRequest.of(first);
        }

        boolean fallsBack() {
            return 2 * answeredOutside > all || (workOutside >= 2 && 2 * workOutside > gaps) || mostlyHasWorkBeside(0);
        }

        boolean mostlyHasWorkBeside(int moreSigns) {
            int signs = workOutside + workBeside + moreSigns;
            return signs >= LEAST_SIGNS_BESIDE && 2 * signs > alone + moreSigns;
        }
    }

    private final Map<String, Checks> byRoute = new LinkedHashMap<>();
    private final ServedRoutes served;
    private int fallenBack;

    RouteFallback(ServedRoutes served) {
        this.served = served;
    }

    private String routeOf(Request request) {
        String[] segments = request.route().split("/", -1);
        Map<Integer, String> variables = served.marked(request).schema().variables();
        for (int i = 1; i < segments.length; i++) {
            segments[i] = variables.containsKey(i - 1) ? "*" : segments[i];
        }
        return VALUE.matcher(String.join("/", segments)).replaceAll("*");
    }

    /** Unless the request was {@code alone} in flight, the work outside may have been another's. */
    void note(Request request, OutsideWork.Check check, boolean alone) {
        Checks checks = byRoute.computeIfAbsent(routeOf(request), route -> new Checks(request));
        fallenBack -= checks.fallsBack() ? 1 : 0;
        checks.all++;
        checks.alone += alone ? 1 : 0;
        checks.probation = Math.max(0, checks.probation - 1);
        switch (check) {
            case NO_GAP -> {}
            case GAP -> checks.gaps++;
            case WORK_OUTSIDE -> {
                checks.probation = PROBATION;
                checks.gaps += alone ? 1 : 0;
                checks.workOutside += alone ? 1 : 0;
            }
            case WORK_BESIDE -> checks.workBeside += alone ? 1 : 0;
            case ANSWERED_OUTSIDE -> checks.answeredOutside++;
        }
        fallenBack += checks.fallsBack() ? 1 : 0;
    }

    boolean appliesTo(Request request) {
        Checks checks = byRoute.get(routeOf(request));
        return checks != null && checks.fallsBack();
    }

    /** Whether this check may make the route fall back. */
    boolean hangsOn(Request request, OutsideWork.Check check, boolean alone) {
        Checks checks = byRoute.get(routeOf(request));
        boolean decisive =
                check == OutsideWork.Check.WORK_BESIDE && alone && checks != null && checks.mostlyHasWorkBeside(1);
        return (decisive || check == OutsideWork.Check.WORK_OUTSIDE) && !appliesTo(request);
    }

    boolean appliesToAny() {
        return fallenBack > 0;
    }

    /** Where one route has fallen back, a new one is likely to, so its first request has a window in case. */
    boolean wantsWindow(Request request) {
        Checks checks = byRoute.get(routeOf(request));
        return checks == null ? appliesToAny() : checks.probation > 0 || checks.fallsBack();
    }

    /** The first request of each route that has fallen back. */
    List<MaskedRequest> examples() {
        return byRoute.values().stream()
                .filter(Checks::fallsBack)
                .map(checks -> checks.example)
                .toList();
    }
}
