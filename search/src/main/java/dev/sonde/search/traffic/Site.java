package dev.sonde.search.traffic;

import dev.sonde.search.session.SessionPlan;
import dev.sonde.search.session.Variables;
import java.time.Duration;

/** What all users of one client share. */
record Site(
        Policy policy,
        Transport transport,
        Duration timeout,
        SessionPlan plan,
        Variables variables,
        Experience experience) {
    Browser newBrowser() {
        return new Browser(transport, policy.origin(), timeout, new CookieJar());
    }
}
