package dev.sonde.http.traffic;

import dev.sonde.http.request.Request;
import dev.sonde.http.session.ExtractionRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What the users of one client have found to work, so that nothing is tried in vain for ever. */
final class WorkingMethods {
    private static final int TRIES = 3;

    /** Values in a path make routes without number. */
    private static final int MAX_REMEMBERED = 10_000;

    /** After so many renewals in vain, only a route that has worked earns another. */
    private static final int TRIES_OF_UNKNOWN_ROUTES = 20;

    /** A route that has worked and is then refused this often in a row earns a renewal, and at each doubling again. */
    private static final int LONG_STREAK = 16;

    /** For each route that has worked, its refusals since it last did. */
    private final Map<String, Integer> streaks = new HashMap<>();

    private final Map<String, Integer> failures = new HashMap<>();
    private final Set<String> missed = new TreeSet<>();

    /** For each reason not to follow a redirect, the first request whose answer it was. */
    private final Map<String, String> unfollowed = new TreeMap<>();

    private boolean writesNeedToken;
    private int renewals;
    private int inVain;
    private String firstInVain = "";
    private int withheld;
    private String firstWithheld = "";

    static String route(Request request) {
        return request.method() + " " + request.parsedUrl().path();
    }

    synchronized void worked(Request request) {
        if (streaks.size() < MAX_REMEMBERED || hasWorked(request)) {
            streaks.put(route(request), 0);
        }
    }

    synchronized boolean hasWorked(Request request) {
        return streaks.containsKey(route(request));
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

    /** Notes a refusal. Changed values may use up a route's tries, which must not hide a later expiry for good. */
    synchronized boolean earnsRenewal(Request request, String refusal) {
        if (!hasWorked(request)) {
            return isWorthTrying(refusal) && inVain < TRIES_OF_UNKNOWN_ROUTES;
        }
        int streak = streaks.merge(route(request), 1, Integer::sum);
        return isWorthTrying(refusal) || (streak >= LONG_STREAK && Integer.bitCount(streak) == 1);
    }

    synchronized void renewedLogin() {
        renewals++;
    }

    synchronized void stillRefused(Request request) {
        firstInVain = inVain++ == 0 ? request.label() : firstInVain;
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
        if (inVain > 0) {
            warnings.add("A new token or login did not help " + times(inVain) + ", first for " + firstInVain
                    + ", so the refusal was measured. Check the account's rights, or name the token with --extract.");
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
