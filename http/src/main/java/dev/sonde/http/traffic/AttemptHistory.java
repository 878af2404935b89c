package dev.sonde.http.traffic;

import dev.sonde.common.Setting;
import dev.sonde.http.request.Request;
import dev.sonde.http.session.ExtractionRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Which routes, token pages and renewals have worked for the users of one client and which have not, so that what fails
 * is not tried for ever. It also words the warnings about them.
 */
final class AttemptHistory {
    private static final int TRIES = 3;

    /** Bounds the tables, since ids in paths can make any number of routes. */
    private static final int MAX_REMEMBERED = 10_000;

    /** After this many renewals that did not help, only a route that has worked before gets another. */
    private static final int TRIES_OF_UNKNOWN_ROUTES = 20;

    /**
     * A route that has worked gets one more renewal after this many refusals in a row, and another each time that count
     * doubles.
     */
    private static final int LONG_STREAK = 16;

    /** For each route that has worked, its refusals since it last did. */
    private final Map<String, Integer> streaks = new HashMap<>();

    private final Map<String, Integer> failures = new HashMap<>();
    private final Set<String> missed = new TreeSet<>();

    /** For each reason not to follow a redirect, the first request whose answer it was. */
    private final Map<String, String> unfollowed = new TreeMap<>();

    private boolean writesNeedToken;
    private int renewals;
    private int uselessRenewals;
    private String firstUselessRenewal = "";
    private int withheld;
    private String firstWithheld = "";

    synchronized void worked(Request request) {
        if (streaks.size() < MAX_REMEMBERED || hasWorked(request)) {
            streaks.put(request.route(), 0);
        }
    }

    synchronized boolean hasWorked(Request request) {
        return streaks.containsKey(request.route());
    }

    synchronized boolean isWorthTrying(String what) {
        return failures.getOrDefault(what, failures.size() < MAX_REMEMBERED ? 0 : TRIES) < TRIES;
    }

    /** Whether it helped the last time. */
    synchronized boolean hasHelped(String what) {
        return failures.getOrDefault(what, 1) == 0;
    }

    synchronized void tried(String what, boolean helped) {
        failures.put(what, helped ? 0 : failures.getOrDefault(what, 0) + 1);
    }

    /**
     * Notes a refusal, and says whether a new token or login is worth trying. Requests with changed values may use up a
     * route's tries, so a long run of refusals gets another, in case the login has really expired.
     */
    synchronized boolean mayRenewFor(Request request, String refusal) {
        if (!hasWorked(request)) {
            return isWorthTrying(refusal) && uselessRenewals < TRIES_OF_UNKNOWN_ROUTES;
        }
        int streak = streaks.merge(request.route(), 1, Integer::sum);
        return isWorthTrying(refusal) || (streak >= LONG_STREAK && Integer.bitCount(streak) == 1);
    }

    synchronized void renewedLogin() {
        renewals++;
    }

    synchronized void stillRefused(Request request) {
        firstUselessRenewal = uselessRenewals++ == 0 ? request.label() : firstUselessRenewal;
    }

    synchronized void tokenHelped() {
        writesNeedToken = true;
    }

    synchronized boolean writesNeedToken() {
        return writesNeedToken;
    }

    synchronized void missed(ExtractionRule rule) {
        missed.add(rule.name());
    }

    synchronized void withheld(Request request) {
        firstWithheld = withheld++ == 0 ? request.label() : firstWithheld;
    }

    synchronized void unfollowed(Request request, String why) {
        unfollowed.computeIfAbsent(why, first -> request.label());
    }

    synchronized List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        unfollowed.forEach((why, first) ->
                warnings.add("A redirect was not followed, first from " + first + ". Its target: " + why + "."));
        if (renewals > 0) {
            warnings.add("A login expired and was renewed " + times(renewals) + ". Each refused request was measured"
                    + " again, without what the old session held.");
        }
        if (uselessRenewals > 0) {
            warnings.add(
                    "A new token or login did not help " + times(uselessRenewals) + ", first for " + firstUselessRenewal
                            + ", so the refusal was measured. Check the account's rights, or name the token with "
                            + Setting.EXTRACT + ".");
        }
        if (!missed.isEmpty()) {
            warnings.add("At times no answer held " + String.join(", ", missed)
                    + ", so reads went with the recorded value, or an"
                    + " empty one. Check that the request that hands it out is allowed, and succeeds alone.");
        }
        if (withheld > 0) {
            warnings.add("A write was not sent " + times(withheld) + ", first " + firstWithheld
                    + ", because no answer held a value that it needs.");
        }
        return warnings;
    }

    private static String times(int count) {
        return count == 1 ? "once" : count + " times";
    }
}
