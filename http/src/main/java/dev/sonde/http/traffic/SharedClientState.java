package dev.sonde.http.traffic;

import dev.sonde.http.session.LearnedSecrets;
import dev.sonde.http.session.SessionPlan;
import dev.sonde.http.session.UserVariables;
import java.time.Duration;

/** What all users of one client share. */
record SharedClientState(
        Policy policy,
        Transport transport,
        Duration timeout,
        SessionPlan plan,
        UserVariables variables,
        AttemptHistory history,
        LearnedSecrets secrets) {
    Browser newBrowser() {
        return new Browser(transport, policy.origin(), timeout, new CookieJar());
    }
}
