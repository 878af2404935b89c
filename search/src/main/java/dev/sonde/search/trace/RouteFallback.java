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

    private static final class Checks {
        final MaskedRequest example;
        int all;
        int answeredOutside;
        int gaps;
        int workOutside;
        int probation;

        Checks(Request first) {
            example = MaskedRequest.of(first);
        }

        boolean fallsBack() {
            return 2 * answeredOutside > all || (workOutside >= 2 && 2 * workOutside > gaps);
        }
    }

    private final Map<String, Checks> byRoute = new LinkedHashMap<>();
    private int fallenBack;

    private static String routeOf(Request request) {
        return VALUE.matcher(request.route()).replaceAll("*");
    }

    /** Unless the request was {@code alone} in flight, the work outside may have been another's. */
    void note(Request request, OutsideWork.Check check, boolean alone) {
        Checks checks = byRoute.computeIfAbsent(routeOf(request), route -> new Checks(request));
        fallenBack -= checks.fallsBack() ? 1 : 0;
        checks.all++;
        checks.probation = Math.max(0, checks.probation - 1);
        switch (check) {
            case NO_GAP -> {}
            case GAP -> checks.gaps++;
            case WORK_OUTSIDE -> {
                checks.probation = PROBATION;
                checks.gaps += alone ? 1 : 0;
                checks.workOutside += alone ? 1 : 0;
            }
            case ANSWERED_OUTSIDE -> checks.answeredOutside++;
        }
        fallenBack += checks.fallsBack() ? 1 : 0;
    }

    boolean appliesTo(Request request) {
        Checks checks = byRoute.get(routeOf(request));
        return checks != null && checks.fallsBack();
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
