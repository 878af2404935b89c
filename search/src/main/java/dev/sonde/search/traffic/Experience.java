package dev.sonde.search.traffic;

import dev.sonde.search.request.Request;
import dev.sonde.search.session.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What the users of one client have found to work, so that nothing is tried in vain for ever. */
final class Experience {
    private static final int TRIES = 3;

    /** Values in a path make routes without number. */
    private static final int MAX_REMEMBERED = 10_000;

    /** After so many renewals in vain, only a route that has worked earns another. */
    private static final int TRIES_OF_UNKNOWN_ROUTES = 20;

    private final Set<String> worked = new HashSet<>();
    private final Map<String, Integer> failures = new HashMap<>();
    private final Set<String> missed = new TreeSet<>();
    private boolean writesNeedToken;
    private int renewals;
    private int inVain;
    private String firstInVain = "";

    static String route(Request request) {
        return request.method() + " " + request.parsedUrl().path();
    }

    synchronized void worked(Request request) {
        if (worked.size() < MAX_REMEMBERED) {
            worked.add(route(request));
        }
    }

    synchronized boolean hasWorked(Request request) {
        return worked.contains(route(request));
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

    synchronized boolean mayRenewFor(Request request, String refusal) {
        return isWorthTrying(refusal) && (inVain < TRIES_OF_UNKNOWN_ROUTES || hasWorked(request));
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

    synchronized void missed(Rule rule) {
        missed.add(rule.name());
    }

    synchronized List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (renewals > 0) {
            warnings.add("A login expired and was renewed " + times(renewals) + ". Each refused request was measured"
                    + " again, without what the old session held.");
        }
        if (inVain > 0) {
            warnings.add("A new token or login did not help " + times(inVain) + ", first for " + firstInVain
                    + ", so the refusal was measured. Check the account's rights, or name the token with --extract.");
        }
        if (!missed.isEmpty()) {
            warnings.add("At times no answer held " + String.join(", ", missed) + ", so the recorded value, or an"
                    + " empty one, was sent. Check that the request that hands it out is allowed, and succeeds alone.");
        }
        return warnings;
    }

    private static String times(int count) {
        return count == 1 ? "once" : count + " times";
    }
}
